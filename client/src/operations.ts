import type {
  Answer,
  DeadCodeResult,
  DeadTier,
  ImpactResult,
  LinksResult,
  SymbolsResult,
} from '../../server/src/model/protocol';

export interface SymbolQuestion {
  symbol: string;
  limit: number;
  /** Left out, the user's setting applies. */
  minConfidence?: number;
}

/** The part of the catalogue that the extension uses. */
interface Operations {
  index: { input: { rebuild: boolean }; result: unknown };
  find: { input: { text: string; limit: number }; result: SymbolsResult };
  callers: { input: SymbolQuestion; result: LinksResult<'callers'> };
  callees: { input: SymbolQuestion; result: LinksResult<'callees'> };
  references: { input: SymbolQuestion; result: LinksResult<'references'> };
  impact: { input: SymbolQuestion; result: ImpactResult };
  'dead-code': { input: { tier: DeadTier; limit: number }; result: DeadCodeResult };
}

export type Ask = <Name extends keyof Operations>(
  operation: Name,
  input: Operations[Name]['input'],
) => Promise<Answer<Operations[Name]['result']>>;
