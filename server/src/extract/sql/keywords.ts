const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** What may follow a table or its alias, and so is neither. */
export const CLAUSES = words(
  `where join inner left right full cross natural outer straight_join on using group order having limit offset
   fetch for union intersect except minus window returning set values value select into with when default partition
   tablesample use force ignore indexed not lock output from as and or then else end qualify final prewhere option
   overriding cascade restrict restart continue connect start pivot unpivot`,
);

/** What stands between the parts of an expression. */
export const OPERATORS = words(
  `as and or not in is like ilike between case when then else end null distinct all top over filter within group
   interval collate at time zone exists any some escape div mod into unique sql_calc_found_rows on by percent`,
);

/** Words of prose, which no one calls a table or a column without quoting it. */
export const PROSE = words(
  `the an this that these those your my our their its his her each every which what here there it them one another
   please you we`,
);

/** Words between `CREATE` and `TABLE`, and between a statement's verb and its table. */
export const MODIFIERS = words(
  `or replace ignore abort fail rollback low_priority high_priority delayed quick only global local temp temporary
   unlogged virtual foreign external materialized if not exists lateral`,
);

/** Schemas that the database keeps for itself, and those that a name is in when it says none. */
export const SYSTEM_TABLE =
  /^(?:(?:information_schema|pg_catalog|sys|mysql|performance_schema)\.|pg_|sqlite_|dual$)/i;
export const DEFAULT_SCHEMA = /^(?:public|dbo|main)\./i;
