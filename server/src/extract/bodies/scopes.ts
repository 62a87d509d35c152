import { type Variable, variableOf } from './code';

/** Tells which variable a name means, as a function is read from top to bottom. */
export class Scopes {
  readonly all: Variable[] = [];
  private readonly outside = new Map<string, Variable>();
  private readonly members = new Map<string, Variable>();
  private readonly frame = new Map<string, Variable>();
  private readonly open = [this.frame];

  inside<T>(read: () => T): T {
    this.open.push(new Map());
    const result = read();
    this.open.pop();
    return result;
  }

  declare(name: string, kind: Variable['kind'] = 'local'): Variable {
    const scope = this.open.at(-1) ?? this.frame;
    return scope.get(name) ?? this.add(scope, name, kind);
  }

  meaningOf(name: string): Variable {
    return this.local(name) ?? this.outside.get(name) ?? this.add(this.outside, name, 'outside');
  }

  /** Where assigning declares. A name that was read first, as in a comprehension, was this local all along. */
  assigned(name: string): Variable {
    const known = this.local(name);
    if (known) return known;
    const variable = this.meaningOf(name);
    variable.kind = 'local';
    this.frame.set(name, variable);
    return variable;
  }

  /** Keeps an assignment from making the name a local. */
  keepOutside(name: string): void {
    this.frame.set(name, this.meaningOf(name));
  }

  member(name: string): Variable {
    return this.members.get(name) ?? this.add(this.members, name, 'member');
  }

  private local(name: string): Variable | undefined {
    return this.open.findLast((scope) => scope.has(name))?.get(name);
  }

  private add(scope: Map<string, Variable>, name: string, kind: Variable['kind']): Variable {
    const variable = variableOf(name, kind);
    scope.set(name, variable);
    this.all.push(variable);
    return variable;
  }
}
