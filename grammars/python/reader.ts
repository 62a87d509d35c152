import type { FactsBuilder } from '../../server/src/extract/builder';
import {
  either,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
  type Scope,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';

export type Handler = (reader: Reader, node: SyntaxNode) => Draft | undefined;
export type Handlers = Record<string, Handler>;

export interface Frame {
  declaration: DraftDeclaration;
  /** The class of a method's first parameter. */
  receiver?: DraftDeclaration;
  /** Names declared `global` or `nonlocal`. */
  outer?: Map<string, 'global' | 'nonlocal'>;
}

export const isSpecial = (name: string): boolean =>
  name.length > 4 && name.startsWith('__') && name.endsWith('__');

export function traitsOfName(name: string): number {
  // `_missing_` and its like are the hooks of enumerations.
  if (isSpecial(name) || /^_[a-z]\w*[a-z]_$/.test(name)) return Trait.Implicit;
  return name.startsWith('_') ? Trait.Private : 0;
}

/** Walks one file. A node with no handler is read for what is inside it. */
export class Reader {
  frame: Frame | undefined;
  /** How many branches, loops and handlers of the current body enclose the node being read. */
  branchDepth = 0;

  constructor(
    readonly facts: FactsBuilder,
    private readonly handlers: ReadonlyMap<string, Handler>,
  ) {}

  read(node: SyntaxNode | undefined): Draft {
    if (!node) return UNKNOWN;
    const handler = this.handlers.get(node.type);
    if (handler) return handler(this, node) ?? UNKNOWN;
    this.readAll(node.children);
    return UNKNOWN;
  }

  readAll(nodes: readonly SyntaxNode[]): void {
    for (const node of nodes) this.read(node);
  }

  /** The scope that nested functions and classes see: they skip class bodies. */
  get visibleScope(): Scope {
    const { scope } = this.facts;
    return scope.kind === 'class' && scope.parent ? scope.parent : scope;
  }

  /** Module and class bodies run top to bottom, so a name there means what it has been bound to so far. */
  name(name: string): Draft {
    const { facts } = this;
    if (this.frame?.outer?.get(name) === 'global') return facts.name(name, facts.moduleScope);
    const runsInOrder = facts.scope.kind === 'class' || facts.scope.kind === 'module';
    const soFar = runsInOrder ? facts.scope.bindings.get(name) : undefined;
    return soFar ? either([...soFar]) : facts.name(name, this.visibleScope);
  }

  /** Binds a definition or an import. Outside any branch it replaces what a module or class bound before. */
  define(name: string, meaning: Draft): void {
    const { scope, moduleScope } = this.facts;
    if (this.frame?.outer?.get(name) === 'global') moduleScope.bind(name, meaning);
    else if (scope.kind !== 'function' && this.branchDepth === 0) scope.bindings.set(name, [meaning]);
    else scope.bind(name, meaning);
  }
}
