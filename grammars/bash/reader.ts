import { declared, UNKNOWN, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { Walker, type HandlersOf } from '../common/walker';

export type Handlers = HandlersOf<Reader>;

interface Variable {
  declaration: DraftDeclaration;
  /** What it has been given so far. See `texts.ts`. */
  texts: string[];
  /** The same, without looking into other variables. */
  shapes: string[];
  /** Whether it is given one of the script's own arguments. */
  isArgument?: boolean;
}

export const functionNamed = (name: string): Draft => ({ op: 'global', name });

export class Reader extends Walker<Reader> {
  /** The function that is being read, and its local variables. */
  frame: { declaration: DraftDeclaration; locals: Map<string, Variable> } | undefined;
  /** The conditions of the branches around the node. */
  conditions: Span[] = [];
  /** The last command by which the top level runs a function, unless a definition has followed it. */
  lastCall: string | undefined;
  /** Whether it is a file of Bats tests, or a helper of one. */
  readonly isBats = /^[ \t]*@test\s|\bBATS_[A-Z]|#[ \t]*@test\b|^#!.*\bbats\b/m.test(this.facts.tree.text);
  readonly functions = new Map<string, DraftDeclaration>();
  /** Strings and heredocs, any word of which may be run by something that cannot be seen. */
  readonly prose: Span[] = [];
  private readonly globals = new Map<string, Variable>();
  private readonly deferred: (() => void)[] = [];

  variable(name: string, isLocal = false): Variable {
    const locals = this.frame?.locals;
    const table = locals && (isLocal || locals.has(name)) ? locals : this.globals;
    let variable = table.get(name);
    if (!variable) {
      // Its callers and the environment may give it other values.
      const declaration = Object.assign(this.facts.declare(name, 'variable'), { values: [UNKNOWN] });
      table.set(name, (variable = { declaration, texts: [], shapes: [] }));
    }
    return variable;
  }

  /** `shift` moves a function's arguments, so one parameter stands for them all. */
  get arguments(): Draft {
    const owner = this.frame?.declaration;
    if (!owner) return UNKNOWN;
    const [known] = owner.parameters ?? [];
    if (known !== undefined) return { op: 'declared', at: known };
    const parameter = this.facts.declare('@', 'parameter', Trait.Rest, owner);
    owner.parameters = [parameter.index];
    return declared(parameter);
  }

  /** Records that any function of the file may be called from here. */
  doubt({ start }: Span): void {
    const { reflections, lines } = this.facts;
    if (!reflections.some(({ among }) => among === 'file'))
      reflections.push({ among: 'file', line: lines.lineAt(start) });
  }

  /** Runs `finish` for the same owner, once all that the file defines is known. */
  defer(finish: () => void): void {
    const { facts } = this;
    const { owner } = facts;
    this.deferred.push(() => facts.within(owner, undefined, finish));
  }

  finish(): void {
    for (const finish of this.deferred) finish();
  }
}
