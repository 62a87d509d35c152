/** What the extension and the language server say to each other, besides `callscope/<operation>`. */
import type { GraphData } from './pages/explorer';
import type { Answer, Doubt, Place, SymbolRef } from './answer';
import type { AssistSummary, ChatReply, ChatRequest } from './assist';
import type { ChangeRequest } from './change';
import type { Progress, ServerStatus } from './session';
import type { ServerChoices } from './settings';

export type * from './answer';
export type { ModesResult } from './modes';
export { DEFAULT_CAPS, WHAT_IS_SENT } from './assist';
export type { AssistSummary, ChangeRequest, ChatReply, ChatRequest };
export type * from './results';
export type * from './review';
export type { Kit, TestCommand } from './runners';
export type * from './selection';
export type * from './search';
export type { CaptureSummary } from './stored-capture';
export type { Progress, ServerStatus };

/** The `callscope` section of the editor's settings. */
export interface EditorSettings {
  codeLens?: { enabled?: boolean; tests?: boolean };
  deadCode?: { enabled?: boolean; likelySeverity?: 'hint' | 'information' | 'warning' | 'off' };
  review?: { problems?: boolean };
  precise?: { enabled?: boolean };
  search?: { modelDir?: string };
  servers?: ServerChoices;
  minConfidence?: number;
  exclude?: string[];
}

export interface InitializationOptions {
  /** Language servers start only when this is true. */
  trusted?: boolean;
  cacheDir?: string;
  dataDir?: string;
  /** Later changes come as `workspace/didChangeConfiguration` with `{settings: {callscope}}`. */
  settings?: EditorSettings;
}

/** Run by the client when a lens is clicked, with the symbol's id. */
export const SHOW_CALLERS_COMMAND = 'callscope.showCallers';
export const SHOW_TESTS_COMMAND = 'callscope.showTests';
/** Run by the client from the lens that stands in for counts of tests until there is coverage. */
export const CAPTURE_COMMAND = 'callscope.captureCoverage';

export interface EditorPosition {
  line: number;
  character: number;
}

/** Positions in these are the editor's: from 0, and in the buffer as it is now, saved or not. */
export interface EditorRequests {
  /** The symbol named or certainly called at the position, else the one around it. */
  'callscope/editor/symbolAt': {
    params: { uri: string; position: EditorPosition };
    result: Answer<{ symbol: SymbolRef }>;
  };
  /** Where a place in the saved text is now. */
  'callscope/editor/locate': {
    params: Place;
    result: { uri: string; range: { start: EditorPosition; end: EditorPosition } };
  };
  /** What the explorer draws, perhaps opening on a symbol's impact. */
  'callscope/editor/graph': { params: { symbolId?: string }; result: Answer<GraphData> };
  /** The branches that a review can compare with, the newest first. */
  'callscope/editor/branches': { params: object; result: string[] };
  /** An assisted review, whose requests come back as `callscope/editor/chat`. `review` with `lastAssist` lists its findings. */
  'callscope/editor/assist': {
    params: ChangeRequest & {
      model: string;
      destination: string;
      maxTokens?: number;
      maxSeconds?: number;
      otlp?: string;
    };
    result: { summary?: AssistSummary; doubts: Doubt[] };
  };
  /** Runs an agent tool, exactly as the MCP server does. Checks the input. */
  'callscope/editor/tool': {
    params: { name: string; input: unknown };
    result: { text: string; isError: boolean };
  };
}

/** `callscope/editor/chat`, from the server to the client, which answers with a `ChatReply`. */
export interface ChatParams {
  model: string;
  request: ChatRequest;
}

export interface EditorStatus {
  progress: Progress;
  /** Grows whenever answers may have changed; 0 until the first index. */
  revision: number;
  files: number;
  skipped: number;
  partlyParsed: number;
  trusted: boolean;
  servers: ServerStatus[];
  /** Why there is no index. */
  error?: string;
}

export interface EditorNotifications {
  /** To the server: the files on screen, whose doubts are settled first. */
  'callscope/editor/visible': { uris: string[] };
  /** To the client. */
  'callscope/editor/status': EditorStatus;
  /** To the client, once saves, commits or feedback have come to rest: a review may now answer otherwise. */
  'callscope/editor/reviewStale': object;
}
