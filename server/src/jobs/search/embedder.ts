/** A sentence model in WebAssembly: the mean of its last layer, scaled to length 1. */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
// @ts-expect-error The package has a CommonJS build, but declares its types for ES modules only.
import * as tokenizers from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { assetPath } from '../../assets';
import { UsageError } from '../../model/session';
import type { ModelFiles } from './requests';
import { unitSum } from './unit-sum';

export interface Embedder {
  /** Differs between models, whose vectors cannot be compared. */
  id: string;
  dimensions: number;
  embed(text: string): Promise<Float32Array>;
  release(): Promise<void>;
}

interface Tokenizer {
  encode(text: string): { ids: number[] };
}

/** The package's own declarations do not resolve under Node's rules. */
const { Tokenizer } = tokenizers as { Tokenizer: new (definition: object, settings: object) => Tokenizer };

/** The length that all-MiniLM-L6-v2 is meant for. */
const MOST_TOKENS = 256;

const sha256 = (bytes: Buffer | string): string => createHash('sha256').update(bytes).digest('hex');

/** Turns any failure into one that names the file. */
async function using<T>(file: string, as: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new UsageError(`${file} cannot be used as ${as}: ${cause.slice(0, 200).replace(/\.?\s*$/, '.')}`);
  }
}

function read(file: string, expected: string | undefined): { bytes: Buffer; checksum: string } {
  const bytes = fs.readFileSync(file);
  const checksum = sha256(bytes);
  if (expected !== undefined && checksum !== expected) throw new Error('it is damaged');
  return { bytes, checksum };
}

function pooled({ data, dims }: Tensor): Float32Array {
  const width = dims.at(-1) ?? 0;
  if (!(data instanceof Float32Array)) throw new Error('its output is not a list of 32-bit numbers');
  const tokens = Array.from({ length: data.length / width }, (_, at) =>
    data.subarray(at * width, (at + 1) * width),
  );
  return unitSum(tokens.map((token) => [1, token]));
}

/** One text at a time: a quantised model scales by the whole batch, so a text's vector would depend on its company. */
async function run(session: InferenceSession, tokenizer: Tokenizer, text: string): Promise<Float32Array> {
  const { ids } = tokenizer.encode(text);
  if (ids.length > MOST_TOKENS) ids.splice(MOST_TOKENS - 1, ids.length - MOST_TOKENS);
  const valuesFor = (input: string): number[] =>
    input === 'input_ids' ? ids : ids.map(() => Number(input === 'attention_mask'));
  const feeds = session.inputNames.map(
    (input) =>
      [input, new Tensor('int64', BigInt64Array.from(valuesFor(input), BigInt), [1, ids.length])] as const,
  );
  const outputs = await session.run(Object.fromEntries(feeds));
  const output = outputs.last_hidden_state ?? outputs.token_embeddings ?? outputs.sentence_embedding;
  if (!output) throw new Error('it has no output of embeddings');
  return pooled(output);
}

/** Rejects with a UsageError when the files are no such model. */
export async function loadEmbedder(files: ModelFiles): Promise<Embedder> {
  env.logLevel = 'fatal';
  env.wasm.numThreads = 1;
  env.wasm.wasmPaths = { mjs: pathToFileURL(assetPath('wasm', 'ort-wasm-simd-threaded.mjs')).href };
  env.wasm.wasmBinary ??= fs.readFileSync(assetPath('wasm', 'ort-wasm-simd-threaded.wasm'));

  const vocabulary = await using(files.tokenizer, 'a tokenizer', () => {
    const { bytes, checksum } = read(files.tokenizer, files.checksums?.tokenizer);
    return { checksum, tokenizer: new Tokenizer(JSON.parse(bytes.toString()) as object, {}) };
  });
  return using(files.weights, 'an embedding model', async () => {
    const { bytes, checksum } = read(files.weights, files.checksums?.weights);
    const session = await InferenceSession.create(bytes, {
      executionProviders: ['wasm'],
      logSeverityLevel: 4,
    });
    const embed = (text: string) => run(session, vocabulary.tokenizer, text);
    return {
      id: sha256(checksum + vocabulary.checksum).slice(0, 16),
      dimensions: (await embed('code')).length,
      embed,
      release: () => session.release(),
    };
  });
}
