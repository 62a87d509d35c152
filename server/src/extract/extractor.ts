import type { FileFacts } from '../model/facts';
import type { Layout } from '../model/layout';
import { FILE_LIMITS } from '../model/limits';
import { FactsBuilder } from './builder';
import { finish } from './finish';
import { layoutOf } from './layout';
import { SyntaxParser } from './parser';
import { Refusal, SyntaxNode, type SyntaxTree } from './syntax';
import { decodeText } from './text';

/** How one tree-sitter grammar's trees are read. */
export interface Grammar {
  /** The name of its `.wasm` file, when that is not its own. */
  wasm?: string;
  /** Its reader needs only the text, so nothing is parsed and its tree is empty. */
  plain?: boolean;
  /** Takes over from `wasm`, for a file that says which dialect it holds. */
  wasmFor?(text: string): string;
  /** `parse` is for code that the reader finds inside the file. Its nodes' offsets are those of `code`. */
  read(builder: FactsBuilder, parse: (code: string) => SyntaxTree): void;
  /** The statement that does nothing, where a block cannot be empty. */
  placeholder?: string;
  /**
   * Rewrites valid syntax that the grammar gets wrong, keeping every offset. Tried only when a file has errors,
   * and kept only when it leaves fewer.
   */
  repair?(text: string): string;
  /** Takes over from `repair`, for syntax that must be rewritten even when it parses. Keeps every offset too. */
  parse?(text: string, parseAs: (rewritten: string) => SyntaxTree): SyntaxTree;
}

function readableText(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (text.slice(0, 8000).split('\0', 9).length > 8) throw new Refusal('it is a binary file', true);
  const unified = text.replaceAll(/\r(?!\n)/g, '\n');
  const { minified } = FILE_LIMITS;
  const linesExpected = Math.floor(text.length / minified.lineLength);
  if (text.length >= minified.bytes && unified.split('\n', linesExpected).length < linesExpected) {
    throw new Refusal(`it is minified: its lines average more than ${minified.lineLength} characters`, true);
  }
  return unified;
}

export function damageOf({ errors }: SyntaxTree): number {
  return errors.reduce((sum, { start, end }) => sum + 1 + end - start, 0);
}

function parseRepaired(grammar: Grammar, parser: SyntaxParser, text: string): SyntaxTree {
  const tree = parser.parse(text);
  const repaired = tree.errors.length > 0 ? (grammar.repair?.(text) ?? text) : text;
  if (repaired === text) return tree;
  const second = parser.parse(text, repaired);
  return damageOf(second) < damageOf(tree) ? second : tree;
}

const emptyTree = (text: string): SyntaxTree => ({
  text,
  root: new SyntaxNode('', undefined, 0, text.length, text),
  comments: [],
  errors: [],
});

export class Extractor {
  private readonly parsers = new Map<string, Promise<SyntaxParser>>();

  constructor(private readonly grammars: Readonly<Record<string, Grammar>>) {}

  /** Throws a Refusal for a file past a limit. */
  async extract(grammarName: string, bytes: Uint8Array): Promise<FileFacts> {
    return finish(await this.read(grammarName, bytes));
  }

  async layOut(grammarName: string, bytes: Uint8Array): Promise<Layout> {
    return layoutOf(await this.read(grammarName, bytes), this.grammars[grammarName]?.placeholder);
  }

  /** The tree and its declarations, for a job that needs more than the facts. */
  async read(grammarName: string, bytes: Uint8Array): Promise<FactsBuilder> {
    const grammar = this.grammars[grammarName];
    if (!grammar) throw new Refusal(`there is no grammar named ${grammarName}`);
    const text = readableText(bytes);
    if (grammar.plain) {
      const builder = new FactsBuilder(emptyTree(text));
      grammar.read(builder, emptyTree);
      return builder;
    }
    const parser = await this.parserFor(grammar.wasmFor?.(text) ?? grammar.wasm ?? grammarName);
    const tree =
      grammar.parse?.(text, (rewritten) => parser.parse(text, rewritten)) ??
      parseRepaired(grammar, parser, text);
    const builder = new FactsBuilder(tree);
    grammar.read(builder, (code) => parseRepaired(grammar, parser, code));
    return builder;
  }

  private parserFor(grammar: string): Promise<SyntaxParser> {
    const parser = this.parsers.get(grammar) ?? SyntaxParser.load(grammar);
    this.parsers.set(grammar, parser);
    return parser;
  }
}
