import type { Draft, DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import type { Annotation } from '../jvm/annotations';
import { packageAt } from '../jvm/packages';
import { SoughtReader } from '../common/sought/reader';
import type { HandlersOf } from '../common/walker';

export type Handlers = HandlersOf<Reader>;

/** What `this` means, and the label that names it from further in. */
interface Receiver {
  label: string;
  value: Draft;
}

export class Reader extends SoughtReader<Reader> {
  protected readonly flags = 0;
  /** Innermost last. That of a lambda may turn out to be nothing. */
  receivers: readonly Receiver[] = [];
  /** The class by which Java names the file's top-level members. Undefined in a script. */
  facade: DraftDeclaration | undefined;
  /** The package, while its own members are being declared. */
  get package(): Draft | undefined {
    const { container, type } = this.home;
    return container && container !== type && this.facade ? packageAt(this.packageSteps) : undefined;
  }

  packageSteps: readonly string[] = [];
  /** By companion, the class that it belongs to. */
  readonly hosts = new Map<DraftDeclaration, DraftDeclaration>();
  /** The type that each `is` tests for. */
  readonly testedTypes = new Map<SyntaxNode, Draft>();
  readonly annotationsOf = new Map<DraftDeclaration | undefined, readonly Annotation[]>();

  /** `value` is `this`, and an implicit receiver, while `read` runs. */
  withReceiver<T>(label: string, value: Draft | undefined, read: () => T): T {
    if (!value) return read();
    const { receivers } = this;
    this.receivers = [...receivers, { label, value }];
    const result = this.inScope(read, { values: [value] });
    this.receivers = receivers;
    return result;
  }
}
