/** The least confidence that the lens, callers and impact show unless asked otherwise. */
export const DEFAULT_MIN_CONFIDENCE = 0.15;
