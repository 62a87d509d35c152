import type { Semantics } from '../../model/semantics';

export const semantics: Semantics = { builtins: new Set() };
