export function render(
  lines: string[],
  width: number,
) {
  return padded(lines, width).toUpperCase();
}

function padded(rows: string[], width: number) {
  return rows.map((row) => row.padEnd(width)).join("\n");
}
