/** Past one of these a file is skipped, and answers say so. `docs/limits.md` lists them. */
export const FILE_LIMITS = {
  bytes: 5 * 1024 * 1024,
  nesting: 20_000,
  parseMilliseconds: 20_000,
  /** Bounds the tree's memory at about 500 MB. Five megabytes of code take 3 to 7 million; of packed numbers, 24. */
  parseSteps: 8_000_000,
  /** For all of a worker's work on one file, which may be parsed twice. */
  readMilliseconds: 60_000,
  /** Of each parser worker. */
  heapMegabytes: 1024,
  /** A file of at least `bytes` whose lines average more than `lineLength` is a minified bundle. */
  minified: { bytes: 20_000, lineLength: 1_000 },
} as const;
