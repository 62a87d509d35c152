import type { FileFacts } from '../model/facts';
import { FILE_LIMITS } from '../model/limits';
import { FactsBuilder } from './builder';
import { finish } from './finish';
import { SyntaxParser } from './parser';
import { Refusal, type SyntaxTree } from './syntax';
import { decodeText } from './text';

/** How one tree-sitter grammar's trees are read. Its name is that of its `.wasm` file. */
export interface Grammar {
  read(builder: FactsBuilder): void;
  /**
   * Rewrites valid syntax that the grammar gets wrong, keeping every offset. Tried only when a file has errors,
   * and kept only when it leaves fewer.
   */
  repair?(text: string): string;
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

function damageOf({ errors }: SyntaxTree): number {
  return errors.reduce((sum, { start, end }) => sum + 1 + end - start, 0);
}

export class Extractor {
  private readonly parsers = new Map<string, Promise<SyntaxParser>>();

  constructor(private readonly grammars: Readonly<Record<string, Grammar>>) {}

  /** Throws a Refusal for a file past a limit. */
  async extract(grammarName: string, bytes: Uint8Array): Promise<FileFacts> {
    const grammar = this.grammars[grammarName];
    if (!grammar) throw new Refusal(`there is no grammar named ${grammarName}`);
    const text = readableText(bytes);
    const parser = await this.parserFor(grammarName);
    let tree = parser.parse(text);
    const repaired = tree.errors.length > 0 ? (grammar.repair?.(text) ?? text) : text;
    if (repaired !== text) {
      const second = parser.parse(text, repaired);
      if (damageOf(second) < damageOf(tree)) tree = second;
    }
    const builder = new FactsBuilder(tree);
    grammar.read(builder);
    return finish(builder);
  }

  private parserFor(grammar: string): Promise<SyntaxParser> {
    const parser = this.parsers.get(grammar) ?? SyntaxParser.load(grammar);
    this.parsers.set(grammar, parser);
    return parser;
  }
}
