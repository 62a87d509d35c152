/** Type annotations, written as expressions or inside strings. */
import {
  declared,
  either,
  instance,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { readReceiver } from './names';
import { lastName } from './nodes';
import type { Reader } from './reader';

const TOKEN = /[\p{L}_][\p{L}\p{N}_]*|\S/gu;
const NAME = /^[\p{L}_]/u;

/** `Self` is the class around the annotation. */
function typeNamed(reader: Reader, name: string, term: Draft, args?: Draft[]): Draft {
  if (name === 'None') return NOTHING;
  const container = name === 'Self' ? reader.frame?.receiver : undefined;
  return container ? { op: 'self', of: declared(container) } : instance(term, args);
}

/** A forward reference such as `"Optional[pkg.Node] | None"`. The grammar sees only a string. */
class QuotedType {
  private readonly tokens: RegExpExecArray[];
  private next = 0;

  constructor(
    private readonly reader: Reader,
    private readonly content: SyntaxNode,
  ) {
    this.tokens = [...content.text.matchAll(TOKEN)].filter(([token]) => token !== '"' && token !== "'");
  }

  union(): Draft {
    const options = [this.single()];
    while (this.take('|')) options.push(this.single());
    return either(options);
  }

  private take(text: string): boolean {
    if (this.tokens[this.next]?.[0] !== text) return false;
    this.next++;
    return true;
  }

  private list(): Draft[] {
    const items: Draft[] = [];
    while (this.next < this.tokens.length && !this.take(']')) if (!this.take(',')) items.push(this.union());
    return items;
  }

  private single(): Draft {
    if (this.take('[')) {
      this.list();
      return UNKNOWN;
    }
    let term: Draft | undefined;
    let name: string;
    do {
      const token = this.tokens[this.next++];
      if (!token || !NAME.test(token[0])) return UNKNOWN;
      name = token[0];
      term = term ? member(term, name) : this.reader.name(name);
      const start = this.content.start + token.index;
      this.reader.facts.use(UseKind.Mention, term, { start, end: start + name.length }, name);
    } while (this.take('.'));
    return typeNamed(this.reader, name, term, this.take('[') ? this.list() : undefined);
  }
}

function readGeneric(reader: Reader, base: SyntaxNode | undefined, written: readonly SyntaxNode[]): Draft {
  const name = lastName(base);
  // Only the first argument of Annotated is a type, and none of Literal's is.
  const typeCount = name === 'Literal' ? 0 : name === 'Annotated' ? 1 : written.length;
  const term = readReceiver(reader, base);
  const args = written.slice(0, typeCount).map((argument) => readType(reader, argument));
  reader.readAll(written.slice(typeCount));
  const repeats = /^tuple$/i.test(name) && written[1]?.text === '...';
  return repeats
    ? { op: 'builtin', name: 'list', args: args.slice(0, 1) }
    : typeNamed(reader, name, term, args);
}

export function readType(reader: Reader, node: SyntaxNode): Draft {
  const { children, first } = node;
  switch (node.type) {
    case 'type':
    case 'parenthesized_expression':
      return first ? readType(reader, first) : UNKNOWN;
    case 'identifier':
    case 'attribute':
      return typeNamed(reader, lastName(node), readReceiver(reader, node));
    case 'generic_type':
      return readGeneric(reader, first, children[1]?.children ?? []);
    case 'subscript':
      return readGeneric(reader, first, children.slice(1));
    case 'binary_operator':
    case 'union_type':
      return either(children.map((option) => readType(reader, option)));
    case 'list':
      for (const item of children) readType(reader, item);
      return UNKNOWN;
    case 'string': {
      const content = node.childOfType('string_content');
      return content ? new QuotedType(reader, content).union() : UNKNOWN;
    }
    default:
      return node.type === 'none' ? NOTHING : instance(reader.read(node));
  }
}

export function readOptionalType(reader: Reader, node: SyntaxNode | undefined): Draft | undefined {
  return node && readType(reader, node);
}

/** Binds `[T: Bound, U]` in the current scope. */
export function readTypeParameters(
  reader: Reader,
  list: SyntaxNode | undefined,
  owner: DraftDeclaration,
): void {
  for (const { first } of list?.children ?? []) {
    const [name, bound] = first?.type === 'constrained_type' ? first.children : [first];
    const parameter = reader.facts.declare(name?.text.replace(/^\*+/, '') ?? '', 'typeParameter', 0, owner);
    reader.facts.bind(parameter.name, parameter);
    parameter.type = readOptionalType(reader, bound);
    (owner.typeParameters ??= []).push(declared(parameter));
  }
}
