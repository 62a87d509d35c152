/** Lists of names, written as text with white space between them. */

export const words = (text: string): string[] => text.trim().split(/\s+/);

/** Entries that give each of the names the same value. */
export const named = <T>(names: string, value: T): [string, T][] => words(names).map((name) => [name, value]);
