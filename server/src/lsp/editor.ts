import type { Connection } from 'vscode-languageserver/node';
import { indexSummary } from '../analysis/health';
import { doubtIf } from '../analysis/outcome';
import type { EditorSettings, EditorStatus, InitializationOptions, Progress } from '../model/protocol';
import { UsageError } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import type { Host } from '../operations/ask';
import { detailOf, messageOf } from '../operations/failure';
import { resolveRoots } from '../workspace/roots';
import { Workspace, type WorkspaceConfiguration } from '../workspace/workspace';
import { Buffers } from './buffers';
import { quietly } from './messages';

const UNTRUSTED = 'the workspace is not trusted';
const STATUS_INTERVAL_MS = 100;

/** What the language server knows of its client: the folders, their workspace, the settings and the open files. */
export class Editor {
  readonly buffers = new Buffers();
  settings: EditorSettings;
  private workspace: Workspace | undefined;
  private opening = Promise.resolve();
  private closed = false;
  private unusableFolders: string[] = [];
  private error: string | undefined;
  private visible: string[] = [];
  private progress: Progress = { phase: 'scanning', done: 0, total: 0 };
  private revision = 0;
  private statusTimer: NodeJS.Timeout | undefined;
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly options: InitializationOptions,
    private folders: string[],
  ) {
    this.settings = options.settings ?? {};
  }

  /** The newest snapshot, perhaps from the cache. */
  get latest(): Snapshot | undefined {
    return this.workspace?.latest;
  }

  /** Called after a new snapshot, and after a change of settings. */
  onAnswersChanged(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Opens the workspace, or brings it in line with the folders and settings. */
  configure(change: { added?: string[]; removed?: string[]; settings?: EditorSettings } = {}): void {
    if (this.closed) return;
    const { added = [], removed = [], settings = this.settings } = change;
    this.folders = [...this.folders.filter((folder) => !removed.includes(folder)), ...added];
    this.settings = settings;
    this.opening = this.opening.then(() => this.applyFolders()).catch((error: unknown) => this.fail(error));
  }

  /** Throws a `UsageError` that says why, when there is no workspace. */
  async host(signal?: AbortSignal): Promise<Host> {
    await this.opening;
    if (!this.workspace)
      throw new UsageError(this.error ?? 'The server is not initialized, or has shut down.');
    const untrusted = `Answers come from syntax alone: ${UNTRUSTED}, so no language server is started.`;
    return {
      session: this.workspace,
      signal,
      defaults: { minConfidence: this.settings.minConfidence, modelDir: this.settings.search?.modelDir },
      settleLater: this.serverSettings().servers !== 'off',
      doubts: (snapshot) => [
        ...this.unusableFolders.map((message) => ({ code: 'unusable-folder', message })),
        ...this.buffers.doubts(snapshot),
        ...doubtIf(!this.options.trusted, 'untrusted', untrusted),
      ],
    };
  }

  filesChanged(paths: string[]): void {
    this.workspace?.notifyChanged(paths);
  }

  filesEdited(paths: string[]): void {
    for (const path of paths) if (this.buffers.hasUnsavedEdits(path)) this.workspace?.expectChange(path);
  }

  setVisible(paths: string[]): void {
    this.visible = paths;
    this.workspace?.setVisible(paths);
  }

  close(): Promise<void> {
    this.closed = true;
    this.opening = this.opening.then(() => this.closeWorkspace());
    return this.opening;
  }

  private async closeWorkspace(): Promise<void> {
    const { workspace } = this;
    this.workspace = undefined;
    await workspace?.close();
  }

  private serverSettings() {
    if (!this.options.trusted) return { servers: 'off', serversOffReason: UNTRUSTED } as const;
    if (this.settings.precise?.enabled !== false) return { servers: 'background' } as const;
    return { servers: 'off', serversOffReason: 'callscope.precise.enabled is off' } as const;
  }

  /** One folder that is gone must not take the others with it. */
  private usableFolders(): string[] {
    this.unusableFolders = [];
    return this.folders.filter((folder) => {
      try {
        return resolveRoots([folder]).length > 0;
      } catch (error) {
        this.unusableFolders.push(messageOf(error));
        return false;
      }
    });
  }

  private async applyFolders(): Promise<void> {
    const roots = this.usableFolders();
    if (roots.length === 0) {
      await this.closeWorkspace();
      throw new UsageError(
        this.unusableFolders.join(' ') || 'No folder is open, so there is nothing to index.',
      );
    }
    const { exclude = [], servers: chosenServers = {} } = this.settings;
    const configuration = { roots, exclude, chosenServers, ...this.serverSettings() };
    if (this.workspace) await this.workspace.configure(configuration);
    else this.workspace = await this.openWorkspace(configuration);
    this.error = undefined;
    // Serves the cached snapshot, if there is one, while the disk is checked.
    if (this.latest) this.answersChanged();
    this.workspace.refresh().catch((error: unknown) => this.fail(error));
  }

  private async openWorkspace(configuration: WorkspaceConfiguration): Promise<Workspace> {
    const { cacheDir, dataDir, trusted: trust } = this.options;
    const log = (line: string) => this.connection.console.info(line);
    const workspace = await Workspace.open({ ...configuration, cacheDir, dataDir, trust, watch: true, log });
    workspace.setVisible(this.visible);
    workspace.onSnapshot(() => {
      this.error = undefined;
      this.answersChanged();
    });
    workspace.onProgress((progress) => {
      this.progress = progress;
      this.sendStatusSoon();
    });
    return workspace;
  }

  private fail(error: unknown): void {
    if (this.closed) return;
    this.error = messageOf(error);
    this.progress = { phase: 'idle', done: 0, total: 0 };
    if (error instanceof UsageError) this.connection.console.warn(this.error);
    else this.connection.console.error(detailOf(error));
    this.answersChanged();
  }

  private answersChanged(): void {
    if (this.latest || this.revision > 0) this.revision++;
    this.sendStatusSoon();
    for (const listener of this.listeners) listener();
  }

  private sendStatusSoon(): void {
    this.statusTimer ??= setTimeout(() => {
      this.statusTimer = undefined;
      if (this.closed) return;
      const { files = 0, skipped = 0, partlyParsed = 0 } = this.latest ? indexSummary(this.latest, true) : {};
      const { progress, revision, error } = this;
      const trusted = this.options.trusted ?? false;
      const servers = this.workspace?.servers() ?? [];
      const status: EditorStatus = {
        progress,
        revision,
        files,
        skipped,
        partlyParsed,
        trusted,
        servers,
        error,
      };
      quietly(() => this.connection.sendNotification('callscope/editor/status', status));
    }, STATUS_INTERVAL_MS);
  }
}
