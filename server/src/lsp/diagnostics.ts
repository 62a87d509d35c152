import {
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  DiagnosticTag,
} from 'vscode-languageserver/node';
import { fileOf, titleOf } from '../analysis/refs';
import type { DeadTier } from '../model/answer';
import type { EditorSettings } from '../model/protocol';
import type { GraphSymbol, Snapshot, SourceFile } from '../model/snapshot';
import { detailOf } from '../operations/failure';
import { fileFor } from './buffers';
import type { Editor } from './editor';
import { quietly } from './messages';

/** Long enough to gather a burst of keystrokes or snapshots, too short to see. */
const GATHER_MS = 20;

const LIKELY_SEVERITIES = {
  hint: DiagnosticSeverity.Hint,
  information: DiagnosticSeverity.Information,
  warning: DiagnosticSeverity.Warning,
  off: undefined,
};

function severityOf(tier: DeadTier, { deadCode }: EditorSettings): DiagnosticSeverity | undefined {
  if (tier === 'test-only') return undefined;
  return tier === 'certain'
    ? DiagnosticSeverity.Warning
    : LIKELY_SEVERITIES[deadCode?.likelySeverity ?? 'hint'];
}

export interface Finding {
  file: SourceFile;
  symbol: GraphSymbol;
  diagnostic: Diagnostic;
}

/** Keeps the client's diagnostics equal to the dead code of the whole workspace. */
export class DeadCodeDiagnostics {
  /** What the client has, by URI, as JSON. */
  private published = new Map<string, string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly editor: Editor,
  ) {}

  publishSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      try {
        this.publish();
      } catch (error) {
        this.connection.console.error(detailOf(error));
      }
    }, GATHER_MS);
  }

  /** Typing moves a file's diagnostics and makes none, so most keystrokes need nothing. */
  bufferChanged(uri: string): void {
    const { latest } = this.editor;
    if (this.published.has(uri) || (latest && this.findingsIn(latest, uri).length > 0)) this.publishSoon();
  }

  findingsIn(snapshot: Snapshot, uri: string): Finding[] {
    const file = fileFor(snapshot, uri);
    return file ? this.findings(snapshot, file.path) : [];
  }

  private findings(snapshot: Snapshot, onlyPath?: string): Finding[] {
    const { settings, buffers } = this.editor;
    if (settings.deadCode?.enabled === false) return [];
    return snapshot.liveness.dead().flatMap(({ symbol, tier, reason }) => {
      const severity = severityOf(tier, settings);
      if (severity === undefined || (onlyPath !== undefined && symbol.path !== onlyPath)) return [];
      const file = fileOf(snapshot, symbol.path);
      const { range, fate } = buffers.locateSymbol(file, symbol);
      if (fate === 'gone' || !buffers.canMap(file)) return [];
      const message = `${titleOf(symbol)} is ${tier === 'certain' ? 'dead code' : 'likely dead code'}. ${reason}`;
      const code = tier === 'certain' ? 'dead-code' : 'likely-dead-code';
      const diagnostic = {
        range,
        severity,
        code,
        source: 'callscope',
        message,
        tags: [DiagnosticTag.Unnecessary],
      };
      return { file, symbol, diagnostic };
    });
  }

  private publish(): void {
    const { latest, buffers } = this.editor;
    const byPath = new Map<string, Diagnostic[]>();
    for (const { file, diagnostic } of latest ? this.findings(latest) : []) {
      const list = byPath.get(file.absolutePath) ?? [];
      byPath.set(file.absolutePath, list);
      list.push(diagnostic);
    }
    const wanted = new Map([...byPath].map(([path, diagnostics]) => [buffers.uriOf(path), diagnostics]));
    const send = (uri: string, diagnostics: Diagnostic[]) =>
      quietly(() => this.connection.sendDiagnostics({ uri, diagnostics }));

    // Clearing comes first: two spellings of a URI may be one file to the client.
    for (const uri of this.published.keys()) if (!wanted.has(uri)) send(uri, []);
    const before = this.published;
    this.published = new Map();
    for (const [uri, diagnostics] of wanted) {
      const json = JSON.stringify(diagnostics);
      this.published.set(uri, json);
      if (before.get(uri) !== json) send(uri, diagnostics);
    }
  }
}
