import {
  plainName,
  setterKey,
  Trait,
  typeKey,
  UseKind,
  type Declaration,
  type FileFacts,
  type Term,
  type TermId,
  type TermParts,
} from '../model/facts';
import type { FactsBuilder } from './builder';
import { declared, mayHoldFunction, UNKNOWN, type Draft, type DraftDeclaration } from './draft';
import { ignoredLines } from './ignored';
import { sharedNames } from './shared-names';
import { contentHash } from './text';

const GENERATED_HEADER =
  /@generated\b|\bdo not edit\b|\b(?:auto-?|automatically )generated (?:by|file|from)\b/i;
const HEADER_LENGTH = 400;
const MAX_ERROR_LINES = 50;
/** Stands for the term that declarations are members of. */
const DECLARED = -1;

/** Numbers terms, so that equal ones are stored and evaluated once. */
class TermTable {
  readonly terms: Term[] = [{ op: 'unknown' }, { op: 'nothing' }];
  private readonly ids = new Map<string | number, TermId>();
  /** By a term: its members by name, and its calls by their number of arguments. */
  private readonly plain = new Map<TermId, Map<string | number, TermId>>();

  readonly idOf = (draft: Draft): TermId => (draft.id ??= this.add(draft));

  private add(draft: Draft): TermId {
    if (draft.op === 'name') return this.idOf(draft.scope.meaningOf(draft.name));
    const parts: TermParts<Draft> = draft;
    const of = parts.of && this.idOf(parts.of);
    let args = parts.args?.map(this.idOf);
    if (draft.op === 'either') {
      args = [...new Set(args)];
      if (args.length === 1) return args[0] ?? 0;
    }
    const { op, at, name } = parts;
    // Most terms are told apart by one name or number, which saves building a key.
    const isPlain = op === 'declared' || ((op === 'member' || op === 'call') && !args);
    const ids = isPlain ? this.plainAfter(of ?? DECLARED) : this.ids;
    const key = isPlain
      ? (name ?? at ?? 0)
      : `${op} ${of ?? ''} ${at ?? ''} ${args?.join() ?? ''} ${name ?? ''}`;
    let id = ids.get(key);
    if (id === undefined) ids.set(key, (id = this.terms.push({ op, of, at, name, args } as Term) - 1));
    return id;
  }

  private plainAfter(of: TermId): Map<string | number, TermId> {
    let ids = this.plain.get(of);
    if (!ids) this.plain.set(of, (ids = new Map<string | number, TermId>()));
    return ids;
  }
}

function applyAssignments(builder: FactsBuilder): void {
  for (const { scope, name, value } of builder.assignments) {
    const meanings = scope.lookUp(name);
    const variable = meanings
      ?.map((meaning) => builder.declarationOf(meaning))
      .find((declaration) => declaration?.kind === 'variable' || declaration?.kind === 'parameter');
    if (variable) {
      if (variable.values?.length || variable.kind === 'parameter') variable.traits |= Trait.Reassigned;
      (variable.values ??= []).push(value);
    } else if (meanings) {
      // A function, class or import is replaced, so its name may now mean either.
      const replacement = builder.declare(name, 'variable', Trait.Reassigned, builder.module);
      replacement.values = [value, UNKNOWN];
      meanings.push(declared(replacement));
    }
  }
}

function applyFieldAssignments(builder: FactsBuilder): void {
  for (const { container, key, name, value, type, declares } of builder.fields) {
    let field = builder.declarationOf(container.members?.get(key));
    if (field) {
      if (value && (field.values || field.kind === 'method')) field.traits |= Trait.Reassigned;
    } else if (declares !== undefined && !container.members?.has(setterKey(key))) {
      field = builder.declare(name.text, 'property', declares | Trait.Assigned, container);
      builder.addMember(container, key, declared(builder.publish(field, name, name)));
    }
    if (field?.kind !== 'property' || field.traits & Trait.Getter) continue;
    field.type ??= type;
    if (value) (field.values ??= []).push(value);
  }
}

function isLocal(declaration: DraftDeclaration | undefined): declaration is DraftDeclaration {
  if (!declaration || declaration.traits & Trait.Symbol) return false;
  const { kind } = declaration;
  return kind === 'variable' || kind === 'parameter' || kind === 'typeParameter';
}

function localNamedBy(builder: FactsBuilder, term: Draft): DraftDeclaration | undefined {
  const meanings = term.op === 'name' ? term.scope.lookUp(term.name) : [term];
  const declaration = meanings?.length === 1 ? builder.declarationOf(meanings[0]) : undefined;
  return isLocal(declaration) ? declaration : undefined;
}

function symbolAround(builder: FactsBuilder, declaration: DraftDeclaration): number {
  let around = declaration;
  // A prototype may turn out to be a symbol of another file.
  while (!(around.traits & Trait.Symbol) || around.traits & Trait.Forward) {
    around = around.mergedInto ?? builder.declarations[around.parent] ?? builder.module;
  }
  return around.index;
}

function finishDeclaration(draft: DraftDeclaration, { idOf }: TermTable): Declaration {
  return {
    name: draft.name,
    kind: draft.kind,
    traits: draft.traits,
    parent: draft.parent,
    place: draft.place,
    type: draft.type && idOf(draft.type),
    values: draft.values && [...new Set(draft.values.map(idOf))],
    contents: draft.contents?.map(idOf),
    parameters: draft.parameters,
    byPosition: draft.byPosition,
    typeParameters: draft.typeParameters?.map(idOf),
    returns: draft.returns && idOf(draft.returns),
    signature: draft.signature,
    results: draft.results && [...new Set(draft.results.map(idOf))],
    overloads: draft.overloads,
    bases: draft.bases?.map(idOf),
    conforms: draft.conforms?.map(idOf),
    members: draft.members && [...draft.members].map(([key, meaning]) => [key, idOf(meaning)]),
  };
}

function finishUses(
  builder: FactsBuilder,
  { idOf }: TermTable,
): Pick<FileFacts, 'uses' | 'passes' | 'keywords' | 'names'> {
  const names = new Map<string, number>();
  const nameId = (name: string): number => names.get(name) ?? names.set(name, names.size).size - 1;
  const uses: number[] = [];
  const passes: number[] = [];
  const keywords: number[] = [];
  let row = 0;
  for (const { kind, term, owner, offset, name, count, passed } of builder.uses) {
    if (kind >= UseKind.Read && localNamedBy(builder, term)) continue;
    const line = builder.lines.lineAt(offset);
    const column = builder.lines.columnAt(offset, line);
    uses.push(idOf(term), kind, symbolAround(builder, owner), line, column, count, nameId(plainName(name)));
    for (const { value, position, keyword } of passed ?? []) {
      if (keyword && term.op !== 'chosen' && /^[\p{L}_$]/u.test(keyword)) keywords.push(row, nameId(keyword));
      if (mayHoldFunction(value) || value.op === 'new')
        passes.push(row, position, keyword ? nameId(keyword) : -1, idOf(value));
    }
    row++;
  }
  return { uses, passes, keywords, names: [...names.keys()] };
}

function annotationsOf(builder: FactsBuilder, { idOf }: TermTable): FileFacts['annotations'] {
  if (builder.annotations.length === 0) return undefined;
  return builder.annotations.map(([at, name, line, term]) => [
    builder.declarations[at]?.mergedInto?.index ?? at,
    name,
    line,
    idOf(term),
  ]);
}

function surfaceOf({ tree, hidden }: FactsBuilder): string {
  let shown = '';
  let from = 0;
  for (const { start, end } of hidden.sort((a, b) => a.start - b.start)) {
    if (start > from) shown += tree.text.slice(from, start);
    from = Math.max(from, end);
  }
  // Blank lines go, but not indentation, which some languages give meaning to.
  // Matching only from the start of a run of spaces keeps a long run from taking quadratic time.
  return contentHash((shown + tree.text.slice(from)).replaceAll(/(?<!\s)\s*\n/g, '\n').trim());
}

function errorLinesOf({ tree, lines }: FactsBuilder): number[] {
  const starts = new Set(tree.errors.map(({ start }) => lines.lineAt(start)));
  return [...starts].sort((a, b) => a - b).slice(0, MAX_ERROR_LINES);
}

/** A name that is imported and never used has no term yet, and its module may lack it all the same. */
function keepUnusedImports({ moduleScope: { bindings } }: FactsBuilder, table: TermTable): void {
  for (const [name, [meaning]] of bindings) {
    if (meaning?.op !== 'member' || meaning.of.op !== 'module' || name !== plainName(name)) continue;
    if (bindings.get(typeKey(name))?.[0]?.id === undefined) table.idOf(meaning);
  }
}

export function finish(builder: FactsBuilder): FileFacts {
  applyAssignments(builder);
  applyFieldAssignments(builder);
  const table = new TermTable();
  const stores: FileFacts['stores'] = [];
  for (const [target, value] of builder.stores) {
    const local = localNamedBy(builder, target);
    if (local) (local.contents ??= []).push(value);
    if (!local || local.kind === 'parameter') stores.push([table.idOf(target), table.idOf(value)]);
  }
  const { text, comments } = builder.tree;
  const errorLines = errorLinesOf(builder);
  if (errorLines[0] !== undefined) {
    const words = [...new Set(text.match(/[\p{L}_$#][\p{L}\p{N}_$]*/gu))];
    builder.reflections.push({ among: 'words', words, line: errorLines[0] });
  }
  const strings = builder.strings.finish(builder.lines);
  if (strings) builder.reflections.push({ among: 'strings', ...strings, line: 0 });
  const facts: FileFacts = {
    declarations: builder.declarations.map((draft) => finishDeclaration(draft, table)),
    ...finishUses(builder, table),
    stores,
    reflections: builder.reflections.map((it) => ('of' in it ? { ...it, of: table.idOf(it.of) } : it)),
    annotations: annotationsOf(builder, table),
    packages: builder.packages.size > 0 ? [...builder.packages] : undefined,
    crossings: builder.crossings.finish({
      idOf: table.idOf,
      symbolAround: (it) => symbolAround(builder, it),
    }),
    terms: table.terms,
    imports: builder.imports,
    loads: builder.loads.finish(),
    publicNames: builder.publicNames,
    shares: sharedNames(builder),
    ambient: builder.ambient,
    generated:
      builder.generated ||
      comments.some(
        ({ start, end }) => start < HEADER_LENGTH && GENERATED_HEADER.test(text.slice(start, end)),
      ),
    ignored: ignoredLines(builder),
    errorLines,
    surface: surfaceOf(builder),
  };
  keepUnusedImports(builder, table);
  return facts;
}
