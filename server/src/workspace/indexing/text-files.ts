/** The words of templates and configuration files. They are read when dead code is first asked for, and not before. */
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '../../extract/text';
import type { Root } from '../../model/settings';
import { qualifiedKey, TextListing, type TextWords } from '../../model/texts';
import { pathBelow } from '../paths';
import { stampOf, timesOnDisk, trustedStamp } from './stamps';

const TEXT_LIMITS = { fileBytes: 512 * 2 ** 10, bytes: 24 * 2 ** 20, files: 20_000 };

/** A line break, or a word. */
const TOKEN = /\n|(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]+[?!]?/gu;
const PATH_SIGNS = '.:#@\\';

/** A baseline, a saved answer or a SARIF log names dead code because it is dead, whatever the file is called. */
const REPORT =
  /^\s*\{(?:\s*"status":\s*"ok",\s*"result":|[^]*"format":\s*"callscope-|[^]*"\$schema":\s*"[^"]*sarif)/i;
const REPORT_HEAD = 400;

interface ReadText {
  stamp: string;
  /** Each word's first line. Undefined when the file is over a limit. */
  lines: Map<string, number> | undefined;
}

function wordsIn(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  let line = 1;
  const note = (word: string): void => {
    if (!lines.has(word)) lines.set(word, line);
  };
  for (const { 0: word, index } of text.matchAll(TOKEN)) {
    if (word === '\n') {
      line++;
      continue;
    }
    const plain = /[?!]$/.test(word) ? word.slice(0, -1) : word;
    note(plain);
    if (plain !== word) note(word);
    if (PATH_SIGNS.includes(text[index - 1] ?? ' ')) note(qualifiedKey(plain));
  }
  return lines;
}

function read(file: string): Map<string, number> {
  try {
    const text = fs.statSync(file).isFile() ? decodeText(fs.readFileSync(file)) : '';
    return wordsIn(REPORT.test(text.slice(0, REPORT_HEAD)) ? '' : text);
  } catch {
    // Unreadable is as good as absent.
    return new Map();
  }
}

export class TextFiles {
  private roots: readonly Root[] = [];
  private listings: readonly TextListing[] = [];
  private texts: ReadonlyMap<string, ReadText> | undefined;
  private words: TextWords | undefined;

  /** `readerOf` gives the language that links what a file uses, and so has no need of its words. */
  constructor(
    private readonly readerOf: (file: string) => string | undefined,
    private readonly limits = TEXT_LIMITS,
  ) {}

  /** In path order. */
  paths(): string[] {
    return this.listings.flatMap((listing) => listing.paths()).sort();
  }

  /** Until the disk is listed, the files are those that the cache remembers. */
  restore(roots: readonly Root[], lines = ''): void {
    this.follow(roots, [new TextListing(() => lines.split('\n').filter(Boolean))]);
  }

  /** Returns whether words that have been handed out are now out of date. */
  follow(roots: readonly Root[], listings: readonly TextListing[]): boolean {
    const same =
      listings.length === this.listings.length && listings.every((it, at) => it === this.listings[at]);
    this.roots = roots;
    this.listings = listings;
    const before = this.texts;
    if (same || !before) return false;
    const after = (this.texts = this.readAll());
    const stands = ([file, { lines }]: [string, ReadText]): boolean =>
      before.has(file) && isDeepStrictEqual(lines, before.get(file)?.lines);
    if (after.size === before.size && [...after].every(stands)) return false;
    this.words = undefined;
    return true;
  }

  readonly current = (): TextWords => (this.words ??= this.index((this.texts ??= this.readAll())));

  /** The smallest files come first, so that data does not crowd templates out. */
  private readAll(): Map<string, ReadText> {
    const listed = this.paths().map((file) => ({ file, times: timesOnDisk(file) }));
    let { bytes, files } = this.limits;
    const admitted = new Set(
      listed
        .toSorted((a, b) => a.times.size - b.times.size)
        .filter(
          ({ times: { size } }) => size <= this.limits.fileBytes && (bytes -= size) >= 0 && files-- > 0,
        ),
    );
    return new Map(
      listed.map((entry) => {
        const { file, times } = entry;
        const known = this.texts?.get(file);
        if (!admitted.has(entry)) return [file, { stamp: '', lines: undefined }];
        return [
          file,
          known?.stamp === stampOf(times) ? known : { stamp: trustedStamp(times), lines: read(file) },
        ];
      }),
    );
  }

  private index(texts: ReadonlyMap<string, ReadText>): TextWords {
    const byReader = new Map<string | undefined, Map<string, string>>([[undefined, new Map()]]);
    for (const [file, { lines }] of texts) {
      const reader = this.readerOf(file);
      const files = byReader.get(reader) ?? new Map<string, string>();
      byReader.set(reader, files);
      for (const word of lines?.keys() ?? []) if (!files.has(word)) files.set(word, file);
    }
    const places = new Map<string, string>();
    const placeIn = (file: string, word: string): string =>
      `${this.shown(file)}:${texts.get(file)?.lines?.get(word) ?? 1}`;
    return {
      unread: [...texts].flatMap(([file, { lines }]) => (lines ? [] : this.shown(file))),
      placeOf: (word, languageId) => {
        for (const [reader, files] of byReader) {
          const file = reader === languageId ? undefined : files.get(word);
          if (file === undefined) continue;
          const key = reader ? `${reader} ${word}` : word;
          if (!places.has(key)) places.set(key, placeIn(file, word));
          return places.get(key);
        }
        return undefined;
      },
    };
  }

  private shown(file: string): string {
    for (const { path, label } of this.roots.toSorted((a, b) => b.path.length - a.path.length)) {
      const below = pathBelow(path, file);
      if (below !== undefined) return this.roots.length > 1 ? `${label}/${below}` : below;
    }
    return file;
  }
}
