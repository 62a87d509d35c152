/** Splits where an editor does: a lone CR ends a line too. */
export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** A regular expression that matches the text itself. */
export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
