const CHUNK_LENGTH = 1 << 16;
const ignore = () => undefined;

/** Resolves once the text is written, so a slow reader slows us down; with false when the reader has gone. */
export function print(text: string): Promise<boolean> {
  // The stream reports a failed write twice, and an error event without a listener would crash.
  process.stdout.off('error', ignore).on('error', ignore);
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (error && error.code !== 'EPIPE') reject(error);
      else resolve(!error);
    });
  });
}

export async function printJsonLines(rows: Iterable<object>): Promise<void> {
  let chunk = '';
  for (const row of rows) {
    chunk += `${JSON.stringify(row)}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    if (!(await print(chunk))) return;
    chunk = '';
  }
  await print(chunk);
}
