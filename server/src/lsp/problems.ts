import type { Connection, Diagnostic } from 'vscode-languageserver/node';
import { quietly } from './messages';

/** A publication replaces all of a file's diagnostics, so those of every source have to go together. */
export class Problems {
  private readonly sources = {
    review: new Map<string, Diagnostic[]>(),
    deadCode: new Map<string, Diagnostic[]>(),
  };

  constructor(private readonly connection: Connection) {}

  set(source: keyof Problems['sources'], uri: string, own: Diagnostic[]): void {
    if (own.length > 0) this.sources[source].set(uri, own);
    else this.sources[source].delete(uri);
    const diagnostics = Object.values(this.sources).flatMap((byUri) => byUri.get(uri) ?? []);
    quietly(() => this.connection.sendDiagnostics({ uri, diagnostics }));
  }
}
