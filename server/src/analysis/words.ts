/** `1 caller`, `1,204 callers`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(amount)} ${amount === 1 ? noun : plural}`;
}

/** Not `toLocaleString`, whose first use loads locale data and slows a short run. */
export function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `a, b, c and 4 more`. */
export function someOf(items: readonly (string | number)[], most = 3): string {
  const named = items.slice(0, most).join(', ');
  return items.length > most ? `${named} and ${grouped(items.length - most)} more` : named;
}

export function onLines(lines: readonly number[]): string {
  return `${lines.length === 1 ? 'line' : 'lines'} ${someOf(lines)}`;
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
