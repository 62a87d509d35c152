export const EXIT = {
  answered: 0,
  /** Only with `--check`. */
  findings: 1,
  /** Wrong usage, or an Answer whose status is not `ok`. */
  usage: 2,
  failure: 3,
} as const;
