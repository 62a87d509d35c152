import type { FactsBuilder } from '../../server/src/extract/builder';
import type { DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';

/** The expressions that local variables are given, for a name that is put together before it is looked up. */
export class LocalValues {
  private readonly values = new Map<DraftDeclaration | undefined, SyntaxNode | undefined>();

  constructor(private readonly facts: FactsBuilder) {}

  note(variable: DraftDeclaration, value: SyntaxNode | undefined): void {
    if (variable.kind === 'variable' && !(variable.traits & Trait.Symbol)) this.values.set(variable, value);
  }

  /** Undefined unless the name has had one value so far. */
  expressionOf(name: string): SyntaxNode | undefined {
    const variable = this.facts.declarationOf(this.facts.scope.lookUp(name)?.[0]);
    return variable && variable.traits & Trait.Reassigned ? undefined : this.values.get(variable);
  }
}
