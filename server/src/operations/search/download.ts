/** The one place where search uses the network. Only a user's own request leads here. */
import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { replaceFile } from '../../common/replace-file';
import type { Step } from '../../jobs/serve';
import { UsageError } from '../../model/session';
import { messageOf } from '../failure';
import { MODEL, PUBLISHED, type PublishedFile } from './model-files';

interface Download {
  folder: string;
  /** Whether a file of other content may be replaced: true of Callscope's own folder alone. */
  replace: boolean;
  signal?: AbortSignal;
  onStep: (step: Step) => void;
}

const SILENCE_MS = 60_000;

const isSound = (bytes: Buffer, file: PublishedFile): boolean =>
  createHash('sha256').update(bytes).digest('hex') === file.sha256;

function addressOf(file: PublishedFile): URL {
  const endpoint = process.env.HF_ENDPOINT?.trim().replace(/\/+$/, '') ?? '';
  const address = `${endpoint === '' ? 'https://huggingface.co' : endpoint}/${MODEL}/resolve/main/${file.path}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username !== '')
    throw new UsageError('HF_ENDPOINT must be an http or https address with no user name.');
  return url;
}

async function receive(url: URL, file: PublishedFile, signal: AbortSignal, onBytes: (bytes: number) => void) {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
  const chunks: Uint8Array[] = [];
  let received = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    onBytes((received += chunk.length));
    if (received > file.bytes) break;
  }
  const bytes = Buffer.concat(chunks);
  if (!isSound(bytes, file))
    throw new Error('what arrived does not have the checksum that Callscope expects');
  return bytes;
}

async function fetched(
  file: PublishedFile,
  signal: AbortSignal | undefined,
  onBytes: (bytes: number) => void,
) {
  const url = addressOf(file);
  const request = new AbortController();
  const silence = setTimeout(
    () => request.abort(new Error('the server sent nothing for a minute')),
    SILENCE_MS,
  );
  const cancel = (): void => request.abort();
  signal?.addEventListener('abort', cancel);
  try {
    signal?.throwIfAborted();
    return await receive(url, file, request.signal, (bytes) => {
      silence.refresh();
      onBytes(bytes);
    });
  } catch (error) {
    signal?.throwIfAborted();
    // All that `fetch` itself says is "fetch failed".
    const cause =
      (error instanceof Error && error.cause instanceof Error && error.cause.message) || messageOf(error);
    throw new UsageError(
      `Could not download ${url.href}: ${cause}. Try again, or get the model another way and name its folder with --model-dir.`,
    );
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener('abort', cancel);
    request.abort();
  }
}

function save(target: string, bytes: Buffer): void {
  try {
    replaceFile(target, bytes);
  } catch (error) {
    throw new UsageError(`Could not save the model as ${target}: ${messageOf(error)}.`);
  }
}

/** Gets the files that the folder lacks. Nothing is written until all have arrived sound. Rejects with a UsageError. */
export async function downloadModel({ folder, replace, signal, onStep }: Download): Promise<void> {
  const wanted: PublishedFile[] = [];
  for (const file of Object.values(PUBLISHED)) {
    const target = path.join(folder, file.path);
    const present = await fs.readFile(target).catch(() => undefined);
    if (present && isSound(present, file)) continue;
    if (present && !replace)
      throw new UsageError(`${target} is not of ${MODEL}, and a download would replace it.`);
    wanted.push(file);
  }
  const total = wanted.reduce((sum, { bytes }) => sum + bytes, 0);
  const arrived = new Map<string, Buffer>();
  let earlier = 0;
  for (const file of wanted) {
    onStep({ done: earlier, total });
    arrived.set(file.path, await fetched(file, signal, (bytes) => onStep({ done: earlier + bytes, total })));
    earlier += file.bytes;
  }
  for (const [file, bytes] of arrived) save(path.join(folder, file), bytes);
}
