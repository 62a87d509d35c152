/** The uses that a symbol had, that stand as they were written, and that now lead nowhere. */
import type { Edge, GraphSymbol } from '../../model/snapshot';
import { isExempt, isOpenModule } from '../holes/excuses';
import { isOptional, wordPattern } from '../holes/places';
import type { Found, ReviewContext } from './context';
import { saysOverride } from './signatures';
import { Sites } from './sites';

type At = Found['at'];

export interface Gone {
  before: GraphSymbol;
  /** What it became, if it was moved or renamed. */
  after?: GraphSymbol;
  /** The module that no longer provides it, if the symbol itself remains. */
  withdrawnFrom?: string;
}

const LEAST_CONFIDENCE = 0.3;
/** For a use that was certain: something unseen may now provide the name, or something in sight may. */
const UNPROVEN = 0.7;
const DOUBTFUL = 0.4;
const COMMENT = /^\s*(?:\/\/|#(?!\s*define)|\/?\*)/;

export class DanglingUses {
  private readonly sites: Sites;
  private readonly unresolved = new Map<string, Set<string>>();

  /** `holes` are those that the change made, each with its cause. */
  constructor(
    private readonly context: ReviewContext,
    private readonly holes: readonly [Gone, Found][],
  ) {
    this.sites = new Sites(context);
  }

  of(gone: Gone): { at: At; isCall: boolean; confidence: number }[] {
    const { before, texts } = this.context;
    return before.graph.edgesTo(gone.before).flatMap((edge) => {
      const at = edge.confidence >= LEAST_CONFIDENCE ? texts.placeAfter(edge.from.path, edge) : undefined;
      // An override or a callback is not named by the calls that reach it.
      if (!at || edge.evidence === 'dispatch' || edge.evidence === 'flow') return [];
      if (gone.before.kind === 'constructor')
        return this.lacksConstructor(gone, edge, at) ? { at, isCall: true, confidence: UNPROVEN } : [];
      const [written = ''] =
        /^[\p{L}\p{N}_$#]*/u.exec(texts.after.at(at.path, at.line).slice(at.column - 1)) ?? [];
      const isAlias = edge.evidence === 'scope' && written !== '';
      const isNamed = isAlias || texts.after.at(at.path, at.line).startsWith(gone.before.name, at.column - 1);
      const confidence = isNamed
        ? this.confidenceAt(gone, edge, at, isAlias ? written : gone.before.name)
        : 0;
      return confidence > 0 ? { at, isCall: edge.kind === 'call', confidence } : [];
    });
  }

  /** The call still reaches the class, and passes arguments that nothing in sight takes. */
  private lacksConstructor({ before: old }: Gone, { certain }: Edge, at: At): boolean {
    const { before, after, texts } = this.context;
    const [made, other] = this.sites.after(at).map(({ to }) => to);
    if (!certain || other || made?.kind !== 'class' || before.outlineOf(old).fewest === 0) return false;
    // A decorator may write one.
    const isPlain = made.startLine === made.line && texts.after.at(made.path, made.line).search(/@/) < 0;
    return isPlain && !after.graph.familyOf(made).hasOutsideBase;
  }

  private confidenceAt(gone: Gone, edge: Edge, at: At, name: string): number {
    const { before, after, symbols } = this.context;
    const edges = this.sites.after(at);
    if (edges.some(({ evidence, to }) => evidence !== 'name' || to.id === gone.after?.id)) return 0;
    if (!edge.certain) return edges.length > 0 || edge.kind !== 'call' ? 0 : edge.confidence * UNPROVEN;
    const parent = before.graph.parentOf(gone.before);
    const isMember = !!parent && parent.kind !== 'module' && !parent.callable;
    const isBrokenImport = this.holes.some(
      ([{ before: it }, { at: hole }]) =>
        hole.path === at.path && (it.id === gone.before.id || it.id === parent?.id) && !isMember,
    );
    if (isBrokenImport) return 1;
    if (this.isWrittenAnew(gone, at, name)) return 0;
    const owner = isMember ? symbols.after(parent) : undefined;
    // What went with its class is told of at the uses of the class.
    if (isMember && (!owner || saysOverride(this.context.texts.before, gone.before))) return 0;
    const rules = this.rulesOf(at.path);
    // An outside base may have it, though less likely so where an override is usually marked.
    const isNoOverride =
      isMember && !!this.languageOf(at.path)?.semantics.nominal && !rules?.members?.universal.test(name);
    if (owner && after.graph.familyOf(owner).hasOutsideBase)
      return gone.after ? UNPROVEN : isNoOverride ? DOUBTFUL : 0;
    if (edge.kind !== 'call' || !gone.before.callable) return edges.length > 0 ? DOUBTFUL : UNPROVEN;
    if (edges.length > 0) return DOUBTFUL;
    if (isNoOverride && rules?.members) return UNPROVEN;
    // Where holes cannot be told, whatever is not found is taken to come from outside.
    if (!this.isUnresolved(at)) return (isMember ? rules?.members : rules?.exports) ? 0 : DOUBTFUL;
    // A member that is surely lacking is a hole, and this is none.
    return isMember || !rules?.exports || this.hasExcuse(gone, at, name) ? UNPROVEN : 1;
  }

  private languageOf(path: string) {
    const { languages, files } = this.context.after;
    return languages.find(({ id }) => id === files.get(path)?.languageId);
  }

  private rulesOf(path: string) {
    return this.languageOf(path)?.holes;
  }

  private isUnresolved({ path, line, column }: At): boolean {
    const places =
      this.unresolved.get(path) ??
      new Set(this.context.after.graph.unresolvedCallsIn(path).map((it) => `${it.line}:${it.column}`));
    this.unresolved.set(path, places);
    return places.has(`${line}:${column}`);
  }

  /** The lines that the change wrote and that spell the name, in code. They may bind it anew. */
  private mentions({ after: moved }: Gone, path: string | undefined, name: string): string[] {
    if (path === undefined) return [];
    const word = wordPattern(name);
    return this.context.texts
      .writtenLines(path)
      .filter(({ line }) => !(moved?.path === path && moved.startLine <= line && line <= moved.endLine))
      .flatMap(({ text }) => (word.test(text) && !COMMENT.test(text) ? text : []));
  }

  /** As an import, an alias, a parameter or a field: anything but a call. */
  private isWrittenAnew(gone: Gone, at: At, name: string): boolean {
    const bound = wordPattern(name, '(?!\\s*\\()');
    return [at.path, this.context.texts.pathAfter(gone.before.path)].some((path) =>
      this.mentions(gone, path, name).some((text) => bound.test(text)),
    );
  }

  private hasExcuse(gone: Gone, at: At, name: string): boolean {
    const { after, texts, change } = this.context;
    const file = after.files.get(at.path);
    if (!file || isExempt(file) || file.errorLines.length > 0 || after.caveats.has(file.languageId))
      return true;
    if (isOptional(texts.after.of(at.path), at, name)) return true;
    const home = texts.pathAfter(gone.before.path);
    // Linking suspected it, and it is no hole.
    const isCleared = after
      .suspectsIn(at.path)
      .some(({ suspect }) =>
        suspect.kind === 'module' ? home !== gone.before.path : suspect.name === gone.before.name,
      );
    const rules = this.rulesOf(at.path);
    const isOpen = (path: string | undefined): boolean =>
      path !== undefined && !!rules && isOpenModule(texts.after.of(path).join('\n'), gone.before.name, rules);
    const isGenerated = this.context.before.files.get(gone.before.path)?.role.generated ?? false;
    const isSource = (path: string | undefined): boolean => after.files.has(path ?? '');
    return (
      isCleared ||
      isGenerated ||
      isOpen(home) ||
      (!gone.after &&
        change.files.some((it) => isSource(it.after) && this.mentions(gone, it.after, name).length > 0))
    );
  }
}
