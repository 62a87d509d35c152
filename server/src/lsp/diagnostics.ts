import {
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  DiagnosticTag,
} from 'vscode-languageserver/node';
import { deadMessage } from '../analysis/dead-code';
import type { DeadTier } from '../model/answer';
import type { EditorSettings } from '../model/protocol';
import type { GraphSymbol, Liveness, Snapshot, SourceFile } from '../model/snapshot';
import { detailOf } from '../operations/failure';
import { fileFor } from './buffers';
import type { Editor } from './editor';
import type { Problems } from './problems';

/** Long enough to gather a burst of keystrokes, too short to see. */
const GATHER_MS = 20;
/** On opening, the lenses of the file on screen come before the whole workspace's warnings. */
const LENSES_FIRST_MS = 300;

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
  tier: DeadTier;
  diagnostic: Diagnostic;
}

type Dead = ReturnType<Liveness['dead']>[number];

interface Published {
  absolutePath: string;
  uri: string;
  /** The last time of publishing that found it still wanted. */
  round: number;
  json: string;
  dead: readonly Dead[];
  /** Whether the file was open, so that edits may have moved the diagnostics. */
  open: boolean;
}

const sameDead = (a: readonly Dead[], b: readonly Dead[]): boolean =>
  a.length === b.length && a.every((it, at) => it.symbol === b[at]?.symbol && it.reason === b[at].reason);

/** Keeps the client's diagnostics equal to the dead code of the whole workspace. */
export class DeadCodeDiagnostics {
  /** What the client has, by workspace path: its diagnostics as JSON, and what they were made from. */
  private readonly published = new Map<string, Published>();
  private round = 0;
  private settings: EditorSettings | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly editor: Editor,
    private readonly problems: Problems,
  ) {}

  publishSoon(delay = this.settings ? 0 : LENSES_FIRST_MS): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      try {
        this.publish();
      } catch (error) {
        this.connection.console.error(detailOf(error));
      }
    }, delay);
  }

  /** Typing moves a file's diagnostics and makes none, so most keystrokes need nothing. */
  bufferChanged(uri: string): void {
    const { latest } = this.editor;
    const file = latest && fileFor(latest, uri);
    if (file && (this.published.has(file.path) || this.findingsIn(latest, uri).length > 0))
      this.publishSoon(GATHER_MS);
  }

  findingsIn(snapshot: Snapshot, uri: string): Finding[] {
    const file = fileFor(snapshot, uri);
    return file
      ? this.findings(
          file,
          snapshot.liveness.dead().filter(({ symbol }) => symbol.path === file.path),
        )
      : [];
  }

  private findings(file: SourceFile, dead: readonly Dead[]): Finding[] {
    const { settings, buffers } = this.editor;
    if (settings.deadCode?.enabled === false) return [];
    return dead.flatMap(({ symbol, tier, reason }) => {
      const severity = severityOf(tier, settings);
      if (severity === undefined) return [];
      const { range, fate } = buffers.locateSymbol(file, symbol);
      if (fate === 'gone' || !buffers.canMap(file)) return [];
      const message = deadMessage({ symbol, tier, reason });
      const code = tier === 'certain' ? 'dead-code' : 'likely-dead-code';
      const diagnostic = {
        range,
        severity,
        code,
        source: 'callscope',
        message,
        tags: [DiagnosticTag.Unnecessary],
      };
      return { file, symbol, tier, diagnostic };
    });
  }

  private publish(): void {
    const { latest, buffers, settings } = this.editor;
    const byFile: Dead[][] = [];
    for (const dead of latest && settings.deadCode?.enabled !== false ? latest.liveness.dead() : []) {
      const list = byFile.at(-1);
      if (list?.[0]?.symbol.path === dead.symbol.path) list.push(dead);
      else byFile.push([dead]);
    }
    const { published } = this;
    const round = ++this.round;
    const cleared = new Set<string>();
    const changed = new Map<string, Diagnostic[]>();
    for (const dead of byFile) {
      const path = dead[0]?.symbol.path ?? '';
      const old = published.get(path);
      // Thousands of files have findings, and a save changes few of them.
      if (
        old &&
        !old.open &&
        !buffers.isOpen(old.absolutePath) &&
        settings === this.settings &&
        sameDead(old.dead, dead)
      ) {
        old.round = round;
        continue;
      }
      const file = latest?.files.get(path);
      const diagnostics = file ? this.findings(file, dead).map(({ diagnostic }) => diagnostic) : [];
      if (!file || diagnostics.length === 0) continue;
      const [uri, json] = [buffers.uriOf(file.absolutePath), JSON.stringify(diagnostics)];
      const { absolutePath } = file;
      published.set(path, { absolutePath, uri, json, dead, open: buffers.isOpen(absolutePath), round });
      if (old && old.uri !== uri) cleared.add(old.uri);
      if (old?.json !== json || old.uri !== uri) changed.set(uri, diagnostics);
    }
    for (const [path, { uri, round: last }] of published) {
      if (last !== round && published.delete(path)) cleared.add(uri);
    }
    this.settings = settings;

    const send = (uri: string, diagnostics: Diagnostic[]) => this.problems.set('deadCode', uri, diagnostics);
    // Clearing comes first: two spellings of a URI may be one file to the client.
    for (const uri of cleared) if (!changed.has(uri)) send(uri, []);
    for (const [uri, diagnostics] of changed) send(uri, diagnostics);
  }
}
