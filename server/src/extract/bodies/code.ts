/** A function's syntax without its types and spelling, in which every name is bound to a variable. */
import type { SyntaxNode } from '../syntax';

export interface Variable {
  name: string;
  kind: 'parameter' | 'local' | 'outside' | 'member';
  /** Stands for it in hashes. It starts from its kind, and comes to tell how it is used. */
  colour: number;
  /** The sum of the contexts that it stands in. */
  contexts: number;
}

/** A use of a variable, or only of one of its members. */
export interface Access {
  variable: Variable;
  member?: Variable;
  writes: boolean;
}

export interface Code {
  label: number;
  children: Code[];
  variable?: Variable;
  /** Of a constant or a key. */
  text?: string;
  /** Its children are statements, whose order counts only through their `follows`. */
  isBlock?: true;
  /** For a statement, the earlier ones of its block that it cannot change places with. */
  follows?: Code[];
  hash: number;
}

/** A change to something outside the function. */
export interface OuterWrite {
  names: SyntaxNode[];
  how: 'assigns' | 'mutates';
  alsoReads: boolean;
}

export const codeOf = (label: number, children: Code[] = []): Code => ({ label, children, hash: 0 });

export const variableOf = (name: string, kind: Variable['kind']): Variable => ({
  name,
  kind,
  colour: 0,
  contexts: 0,
});

/** Finds the order that the statements of one block must keep. */
export class Ordering {
  private readonly history = new Map<Variable, { statement: Code; access: Access }[]>();

  add(statement: Code, accesses: readonly Access[]): void {
    const follows = new Set<Code>();
    for (const { variable, member, writes } of accesses) {
      const earlier = this.history.get(variable) ?? [];
      // A read passes over other reads, which are many, so those are kept behind the writes.
      for (const { statement: other, access } of earlier) {
        if (!writes && !access.writes) break;
        if (!member || !access.member || member === access.member) follows.add(other);
      }
    }
    for (const { variable, member, writes } of accesses) if (writes && !member) this.history.delete(variable);
    for (const access of accesses) {
      const earlier = this.history.get(access.variable) ?? [];
      this.history.set(access.variable, earlier);
      if (access.writes) earlier.unshift({ statement, access });
      else earlier.push({ statement, access });
    }
    statement.follows = [...follows];
  }
}
