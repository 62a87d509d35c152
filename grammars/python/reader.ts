import { either, type Draft, type DraftDeclaration, type Scope } from '../../server/src/extract/draft';
import { Trait } from '../../server/src/model/facts';
import { LocalValues } from '../common/local-values';
import { Walker, type HandlerOf, type HandlersOf } from '../common/walker';

export type Handler = HandlerOf<Reader>;
export type Handlers = HandlersOf<Reader>;

export interface Frame {
  declaration: DraftDeclaration;
  /** The class of a method's first parameter. */
  receiver?: DraftDeclaration;
  /** Names declared `global` or `nonlocal`. */
  outer?: Map<string, 'global' | 'nonlocal'>;
}

const isSpecial = (name: string): boolean => name.length > 4 && name.startsWith('__') && name.endsWith('__');

export function traitsOfName(name: string): number {
  // `_missing_` and its like are the hooks of enumerations.
  if (isSpecial(name) || /^_[a-z]\w*[a-z]_$/.test(name)) return Trait.Implicit;
  return name.startsWith('_') ? Trait.Private : 0;
}

export class Reader extends Walker<Reader> {
  frame: Frame | undefined;
  /** How many branches, loops and handlers of the current body enclose the node being read. */
  branchDepth = 0;
  /** By the module or class that defines them. */
  readonly fixtures = new Map<DraftDeclaration, Scope>();
  readonly locals = new LocalValues(this.facts);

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
