/**
 * Hashes `Code` so that names, constants and the order of independent statements do not show. Variables are told
 * apart by colour refinement: a variable's colour is the hash of the places where it stands, taken a few times over.
 */
import type { Print } from '../../model/bodies';
import { hashNumbers, hashText, mix } from '../../model/hash';
import type { Code, Variable } from './code';
import type { Lowering } from './lowering';

const REFINEMENTS = 2;
/** Functions that have 80% of their pieces in common share a band 99 times in 100. */
const BANDS = 32;
const ROWS_A_BAND = 5;

const sumOf = (hashes: readonly number[]): number => hashes.reduce((sum, it) => (sum + mix(7, it)) | 0, 0);
const ascending = (hashes: Iterable<number>): number[] => [...new Set(hashes)].sort((a, b) => a - b);

function hashCode(code: Code): number {
  let hash = mix(code.label, code.variable?.colour ?? 0);
  if (code.isBlock) hash = mix(hash, sumOf(code.children.map(hashCode)));
  else for (const child of code.children) hash = mix(hash, hashCode(child));
  if (code.follows?.length) hash = mix(hash, sumOf(code.follows.map((it) => it.hash)));
  return (code.hash = hash);
}

function spreadContext(code: Code, outer: number): void {
  const context = mix(outer, code.hash);
  if (code.variable) code.variable.contexts = (code.variable.contexts + context) | 0;
  code.children.forEach((child, at) => spreadContext(child, code.isBlock ? context : mix(context, at)));
}

/** Each counts together with its place. */
function constantsIn({ hash, text, children, isBlock }: Code, outer: number): number {
  const context = mix(outer, hash);
  const inside = children.map((child, at) => constantsIn(child, isBlock ? context : mix(context, at)));
  return hashText(text ?? '', mix(context, sumOf(inside)));
}

function keyOf(code: Code, variables: readonly Variable[]): number {
  for (let round = 0; round < REFINEMENTS; round++) {
    hashCode(code);
    spreadContext(code, 0);
    for (const it of variables) [it.colour, it.contexts] = [mix(it.colour, it.contexts), 0];
  }
  return hashCode(code);
}

/** One piece for each node with its children, and one for each step from where a local is set to where it is used. */
function piecesOf(root: Code): { pieces: number[]; size: number } {
  const [pieces, firstSeen] = [new Set<number>(), new Map<Variable, number>()];
  let size = 0;
  const add = (piece: number): void => {
    // A repeated piece counts each time.
    let next = piece;
    while (pieces.has(next)) next = mix(next, 1);
    pieces.add(next);
  };
  const shapeOf = ({ label, children, isBlock }: Code): number =>
    isBlock
      ? label
      : hashNumbers(
          children.map((it) => it.label),
          label,
        );
  const visit = (code: Code, place: number): void => {
    const { variable, children, isBlock } = code;
    size++;
    if (variable?.kind === 'local' || variable?.kind === 'parameter') {
      const origin = variable.kind === 'parameter' ? 1 : firstSeen.get(variable);
      if (origin === undefined) firstSeen.set(variable, place);
      else add(mix(origin, place));
    }
    if (children.length === 0) return;
    const shape = isBlock ? code.label : hashNumbers(children.map(shapeOf), code.label);
    if (!isBlock) add(shape);
    children.forEach((child, at) => visit(child, mix(shape, at)));
  };
  visit(root, 0);
  return { pieces: ascending(pieces), size };
}

/** MinHash, in bands. */
function bandsOf(pieces: readonly number[]): number[] {
  return Array.from({ length: BANDS }, (_, band) => {
    let hash = band;
    for (let row = 0; row < ROWS_A_BAND; row++) {
      const factor = mix(band, row + 1) | 1;
      let least = 2 ** 31 - 1;
      for (const piece of pieces) least = Math.min(least, Math.imul(piece, factor));
      hash = mix(hash, least);
    }
    return hash;
  });
}

export function printOf(code: Code, { scopes, words }: Lowering): { print: Print; size: number } {
  const { all } = scopes;
  const { pieces, size } = piecesOf(code);
  // Parameters come first, so their colours tell their positions.
  all.forEach((it, at) => (it.colour = it.kind === 'parameter' ? at + 1 : hashText(it.kind)));
  const key = `${size} ${keyOf(code, all)}`;
  const taken = new Map(words.map((it) => [hashText(it), 0]));
  for (const { kind, name, colour } of all) {
    if (kind === 'outside' || kind === 'member')
      taken.set(hashText(name), ((taken.get(hashText(name)) ?? 0) + colour) | 0);
  }
  const vocabulary = ascending(taken.keys());
  const inOrder = (it: Code): number => hashNumbers(it.children.map(inOrder), it.hash);
  const print = {
    key,
    locals: sumOf(
      all.flatMap(({ kind, name, colour }) =>
        kind === 'local' || kind === 'parameter' ? hashText(name, colour) : [],
      ),
    ),
    constants: constantsIn(code, 0),
    order: inOrder(code),
    vocabulary,
    parts: vocabulary.map((it) => taken.get(it) ?? 0),
    pieces,
    bands: bandsOf(pieces),
  };
  return { print, size };
}
