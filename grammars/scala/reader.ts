import type { Draft, DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Sought } from '../../server/src/model/implicit';
import { SoughtReader } from '../common/sought/reader';
import type { HandlersOf } from '../common/walker';
import type { Annotation } from '../jvm/annotations';

const SEALED = /\bsealed (?:\S+ )*?(?:trait|class) (\w+)/g;

export type Handlers = HandlersOf<Reader>;

/** A class, trait or object around the code that is being read. */
interface Template {
  declaration: DraftDeclaration;
  /** `this`, with its self type. */
  self: Draft;
  annotations: readonly Annotation[];
}

export class Reader extends SoughtReader<Reader> {
  protected readonly flags = Sought.Uniform;
  /** Declares a local definition before its block is read. */
  ahead: (node: SyntaxNode) => void = () => undefined;
  /** Innermost last. */
  templates: readonly Template[] = [];
  packageSteps: readonly string[] = [];
  /** The parameters that the underscores of the current expression stand for, in order. */
  placeholders: Draft[] = [];
  /** The types that have implicit members, or may inherit some. */
  readonly holdImplicits = new Set<DraftDeclaration | undefined>();
  /** By implicit class, the scope that it lends its methods to. */
  readonly wrappers = new Map<DraftDeclaration | undefined, DraftDeclaration>();
  /** The methods of the extension clause around, each with the receiver that a bare call of it takes. */
  siblings = new Map<string, Draft>();
  private sealed: ReadonlySet<string> | undefined;
  /** Local definitions, which are declared before their block is read. By where they start. */
  readonly declaredAhead = new Map<number, DraftDeclaration>();

  /** The file's sealed types, which may stand after their cases. */
  get sealedNames(): ReadonlySet<string> {
    return (this.sealed ??= new Set(Array.from(this.facts.tree.text.matchAll(SEALED), (it) => it[1] ?? '')));
  }
}
