import type { CancellationToken } from 'vscode';
import type {
  Answer,
  CaptureSummary,
  ChangeRequest,
  DeadCodeResult,
  DeadTier,
  ImpactResult,
  Kit,
  LinksResult,
  ModesResult,
  ReviewResult,
  SearchMode,
  SearchResult,
  SymbolsResult,
  TestsResult,
} from '../../server/src/model/protocol';

export interface SymbolQuestion {
  symbol: string;
  limit: number;
  /** Left out, the user's setting applies. */
  minConfidence?: number;
}

export type Verdict = 'useful' | 'wrong' | 'clear';

/** The part of the catalogue that the extension uses. */
interface Operations {
  index: { input: { rebuild: boolean }; result: unknown };
  find: { input: { text: string; limit: number }; result: SymbolsResult };
  search: {
    input: { text: string; limit: number; mode?: SearchMode; wait?: number; downloadModel?: true };
    result: SearchResult;
  };
  callers: { input: SymbolQuestion; result: LinksResult<'callers'> };
  callees: { input: SymbolQuestion; result: LinksResult<'callees'> };
  references: { input: SymbolQuestion; result: LinksResult<'references'> };
  impact: { input: SymbolQuestion; result: ImpactResult };
  'dead-code': { input: { tier: DeadTier; limit: number }; result: DeadCodeResult };
  modes: { input: { limit: number; leading: number; plot: boolean }; result: ModesResult };
  tests: {
    input: ChangeRequest & { symbol?: string; unobserved?: 'none'; limit: number };
    result: TestsResult;
  };
  'coverage/capture': { input: { runner?: string }; result: { kits: Kit[] } };
  'coverage/import': { input: { file: string }; result: { imported: CaptureSummary[] } };
  review: { input: ChangeRequest & { limit: number; lastAssist?: boolean }; result: ReviewResult };
  feedback: { input: ChangeRequest & { id: string; verdict: Verdict }; result: unknown };
}

export type Ask = <Name extends keyof Operations>(
  operation: Name,
  input: Operations[Name]['input'],
  token?: CancellationToken,
) => Promise<Answer<Operations[Name]['result']>>;
