export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a log: the stack where there is one. */
export function detailOf(error: unknown): string {
  return (error instanceof Error && error.stack) || messageOf(error);
}
