/** One model, its vectors, and the summaries that still wait for one. */
import fs from 'node:fs';
import path from 'node:path';
import type { Entry } from '../../analysis/search/entries';
import { handicapped, type Similarities } from '../../analysis/search/fusion';
import type { Step } from '../serve';
import type { Embedder } from './embedder';
import type { ModelFiles } from './requests';
import { type Part, unitSum } from './unit-sum';
import { keyOf, VectorStore } from './vector-store';

/** This many of the best matches by words are embedded first, so that an early answer is nearly the final one. */
const MOST_URGENT = 300;
/** Against the headline's 1. */
const ACCOUNT_WEIGHT = 2;
/** Of all examples together, against the question's 1. */
const EXAMPLES_WEIGHT = 0.4;

const isEmbedded = ({ summaries }: Entry): boolean => summaries.length > 0;

const keys = new WeakMap<Entry, string>();

function keyFor(entry: Entry): string {
  let key = keys.get(entry);
  if (key === undefined) keys.set(entry, (key = keyOf(entry.summaries.join('\n'))));
  return key;
}

/** Changes when the model is another, or is replaced in its folder. */
function stampOf(folder: string, files: ModelFiles): string {
  const times = [files.weights, files.tokenizer].map(
    (file) => fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs,
  );
  return JSON.stringify([folder, files, times]);
}

export class Meanings {
  /** The next one is last. */
  private queue: Entry[] = [];
  private total = 0;

  private constructor(
    private readonly stamp: string,
    private readonly embedder: Embedder,
    readonly vectors: VectorStore,
  ) {}

  /** `earlier` itself, when it is of the same model and folder. */
  static async open(folder: string, files: ModelFiles, earlier: Meanings | undefined): Promise<Meanings> {
    const stamp = stampOf(folder, files);
    if (earlier?.stamp === stamp) return earlier;
    const { loadEmbedder } = await import('./embedder.js');
    const embedder = await loadEmbedder(files);
    await earlier?.embedder.release();
    const vectors = new VectorStore(path.join(folder, `${embedder.id}.vectors`), embedder.dimensions);
    return new Meanings(stamp, embedder, vectors);
  }

  get progress(): Step {
    return { done: this.total - this.queue.length, total: this.total };
  }

  /** Replaces the queue with what these entries lack. */
  plan(entries: readonly Entry[], wordScores: Float32Array): void {
    const lacks = (entry: Entry) => isEmbedded(entry) && !this.vectors.has(keyFor(entry));
    if (entries.filter(lacks).length > MOST_URGENT) this.vectors.load();
    const scored = entries
      .map((entry, at) => ({ entry, score: handicapped(wordScores[at] ?? 0, entry) }))
      .filter(({ entry }) => lacks(entry))
      .sort((a, b) => b.score - a.score);
    const rest = scored.slice(MOST_URGENT).sort((a, b) => a.entry.handicap - b.entry.handicap);
    this.queue = [...scored.slice(0, MOST_URGENT), ...rest].map(({ entry }) => entry).reverse();
    this.total = entries.filter(isEmbedded).length;
  }

  async embedFor(milliseconds: number): Promise<void> {
    const end = performance.now() + milliseconds;
    for (
      let entry = this.queue.pop();
      entry;
      entry = performance.now() < end ? this.queue.pop() : undefined
    ) {
      const key = keyFor(entry);
      if (!this.vectors.has(key)) this.vectors.add(key, await this.vectorOf(entry));
    }
    this.vectors.flush();
  }

  async similaritiesTo(question: string, entries: readonly Entry[]): Promise<Similarities> {
    const asked = await this.embedder.embed(question);
    return (examples) => {
      const known = examples.flatMap((entry) => this.vectors.get(keyFor(entry)) ?? []);
      const aim = unitSum([
        [1, asked],
        ...known.map((vector): Part => [EXAMPLES_WEIGHT / examples.length, vector]),
      ]);
      return Float32Array.from(entries, (entry) =>
        isEmbedded(entry) ? this.vectors.similarity(keyFor(entry), aim) : NaN,
      );
    };
  }

  prune(all: readonly Entry[]): void {
    this.vectors.prune(new Set(all.filter(isEmbedded).map(keyFor)));
  }

  private async vectorOf({ summaries }: Entry): Promise<Float32Array> {
    const parts: Part[] = [];
    for (const summary of summaries)
      parts.push([parts.length === 0 ? 1 : ACCOUNT_WEIGHT, await this.embedder.embed(summary)]);
    return unitSum(parts);
  }
}
