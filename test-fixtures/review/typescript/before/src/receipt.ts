export function render(lines: string[], width: number) {
  const text = lines.map((line) => line.padEnd(width)).join('\n');
  return text.toUpperCase();
}
