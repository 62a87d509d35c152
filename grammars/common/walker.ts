import type { FactsBuilder } from '../../server/src/extract/builder';
import { UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';

/** `expected` is the type that the context wants, from which a literal or a callback may take its own. */
export type HandlerOf<Reader> = (reader: Reader, node: SyntaxNode, expected?: Draft) => Draft | undefined;
/** By node type. */
export type HandlersOf<Reader> = Record<string, HandlerOf<Reader>>;
export type HandlerTable<Reader> = ReadonlyMap<string, HandlerOf<Reader>>;

export function handlerTable<Reader>(...groups: HandlersOf<Reader>[]): HandlerTable<Reader> {
  return new Map(groups.flatMap((group) => Object.entries(group)));
}

/**
 * Walks one file. A node with no handler is read for what is inside it. A language extends it as
 * `class Reader extends Walker<Reader>`, and its handlers are given that reader.
 */
export abstract class Walker<Reader extends Walker<Reader>> {
  constructor(
    readonly facts: FactsBuilder,
    private readonly handlers: HandlerTable<Reader>,
    /** For the places where a type is written. */
    private readonly typeHandlers = handlers,
  ) {}

  read(this: Reader, node: SyntaxNode | undefined, expected?: Draft): Draft {
    if (!node) return UNKNOWN;
    const handler = this.handlers.get(node.type);
    if (handler) return handler(this, node, expected) ?? UNKNOWN;
    this.readAll(node.children);
    return UNKNOWN;
  }

  readAll(this: Reader, nodes: readonly SyntaxNode[]): void {
    for (const node of nodes) this.read(node);
  }

  type(this: Reader, node: SyntaxNode | undefined): Draft {
    if (!node) return UNKNOWN;
    const handler = this.typeHandlers.get(node.type);
    if (handler) return handler(this, node) ?? UNKNOWN;
    for (const child of node.children) this.type(child);
    return UNKNOWN;
  }

  optionalType(this: Reader, node: SyntaxNode | undefined): Draft | undefined {
    return node && this.type(node);
  }
}

/** A walker with a `place`: what the code around a node tells about it, such as its class. */
export abstract class PlacedWalker<Reader extends Walker<Reader>, Place> extends Walker<Reader> {
  abstract place: Place;

  at<T>(change: Partial<Place>, read: () => T): T {
    const outer = this.place;
    this.place = { ...outer, ...change };
    const result = read();
    this.place = outer;
    return result;
  }
}

/** The handler of a node whose children have a scope of their own. */
export function readScoped<Reader extends Walker<Reader>>(reader: Reader, node: SyntaxNode): undefined {
  reader.facts.inBlock(() => reader.readAll(node.children));
}
