/** Finds a file's `Layout`. Grammars name these nodes so alike that one reading serves them all. */
import type { Definition, Layout, ListedName, NameList } from '../model/layout';
import type { FactsBuilder } from './builder';
import type { Span, SyntaxNode, SyntaxTree } from './syntax';

const WORD = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const WORDS = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const TEXT = /string|heredoc|comment|char|text$/;
const ATTRIBUTE = /^(?:attribute_item|attribute_list|decorator|annotation)$/;
const IMPORT =
  /^(?:import(?:_from)?(?:_statement)?|import_(?:spec|declaration)|(?:namespace_)?use_declaration)$/;
const PART_OF_LIST = /_(?:list|clause|group|selectors)$|^named_imports$/;
const MODIFIERS = /(?:[a-z]+[ \t]+)*$/;

function pathTo(root: SyntaxNode, { start, end }: Span): SyntaxNode[] {
  const path = [root];
  for (const node of path) {
    const child = node.children.find((it) => it.start <= start && end <= it.end);
    if (child) path.push(child);
  }
  return path;
}

function blockAround(path: readonly SyntaxNode[], placeholder: string | undefined): Definition['block'] {
  const block = path.findLast(({ type }) => type === 'block');
  const statements = block?.children.map(({ start, end }) => ({ start, end }));
  return statements && placeholder !== undefined ? { statements, placeholder } : undefined;
}

const lineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;

/** Where the attributes and the comments that stand right above `offset` begin. */
function headStart({ text, comments }: SyntaxTree, attributes: readonly Span[], offset: number): number {
  const isAlone = ({ start }: Span): boolean => text.slice(lineStart(text, start), start).trim() === '';
  // The first comment of a file may be its licence or its shebang.
  const above = [...comments.filter((it) => isAlone(it) && it.start > 0), ...attributes];
  let start = attributes.find((it) => it.start <= offset && offset < it.end)?.start ?? offset;
  for (const part of above.filter(({ end }) => end <= start).sort((a, b) => b.start - a.start)) {
    const end = part.start + text.slice(part.start, part.end).trimEnd().length;
    if (!/^[ \t]*(?:\r?\n)?[ \t]*$/.test(text.slice(end, start))) break;
    start = part.start;
  }
  return start;
}

function extentOf(tree: SyntaxTree, whole: Span, path: readonly SyntaxNode[]): Span {
  const { text } = tree;
  const after = /^[ \t]*[;,]?/.exec(text.slice(whole.end, whole.end + 80))?.[0] ?? '';
  const before = text.slice(lineStart(text, whole.start), whole.start);
  // In `const a = 1, b = 2` the keywords and the semicolon are shared.
  if (after.endsWith(',') || text.slice(0, whole.start).trimEnd().endsWith(',')) return whole;
  const attributes = path.flatMap(({ children }) => children.filter(({ type }) => ATTRIBUTE.test(type)));
  const start = whole.start - (MODIFIERS.exec(before.slice(-80))?.[0].length ?? 0);
  return {
    start: headStart(tree, attributes, start),
    end: whole.end + (after.endsWith(';') ? after.length : 0),
  };
}

function definitionsOf({ tree, declarations }: FactsBuilder, placeholder: string | undefined): Definition[] {
  return declarations.flatMap(({ name, place, whole, mergedInto }) => {
    if (!place || !whole) return [];
    const path = pathTo(tree.root, whole);
    const { start, end } = extentOf(tree, whole, path);
    const around = path.filter(
      (it) => it.start < whole.start || it.end > whole.end || it.children.length === 1,
    );
    const [line, column] = place;
    return {
      start,
      end,
      line,
      column,
      name,
      signatureOf: mergedInto?.place?.[0],
      block: blockAround(around, placeholder),
    };
  });
}

function listedName({ start, end, text }: SyntaxNode): ListedName {
  const [named = '', alias] = text.replace(/;$/, '').split(/\s+as\s+|\s*=>\s*|\s+(?=")/);
  // A module's path may end in its version.
  const last = (part: string): string => part.match(WORDS)?.findLast((it) => !/^v\d+$/.test(it)) ?? '';
  const isAliasFirst = alias?.startsWith('"');
  const original = last(isAliasFirst ? (alias ?? '') : named);
  return { start, end, original, local: last(isAliasFirst ? named : (alias ?? named)) };
}

function itemsOf(node: SyntaxNode): SyntaxNode[] {
  const named = node.children.filter(({ field }) => field === 'name');
  if (named.length > 0 && IMPORT.test(node.type) && node.type.endsWith('statement')) return named;
  const parts = node.children.filter(({ type }) => PART_OF_LIST.test(type));
  if (parts.length === 0 && !PART_OF_LIST.test(node.type)) return [node];
  const isWhole = !PART_OF_LIST.test(node.type) || node.child('list');
  return (isWhole ? parts : node.children).flatMap((it) => (PART_OF_LIST.test(it.type) ? itemsOf(it) : it));
}

function nameListOf(node: SyntaxNode, path: SyntaxNode[], placeholder: string | undefined): NameList {
  const items = itemsOf(node);
  const outside = items.reduceRight(
    (text, it) =>
      it === node ? text : text.slice(0, it.start - node.start) + text.slice(it.end - node.start),
    node.text,
  );
  return {
    start: node.start,
    end: node.end,
    names: items.map(listedName),
    exports: /^(?:export|pub)\b/.test(node.text),
    source: (outside.match(WORDS) ?? []).filter((it) => it !== 'export' && it !== 'type'),
    block: blockAround(path, placeholder),
  };
}

/** A declaration that holds several imports on lines of their own is no list itself. */
const isNameList = (node: SyntaxNode): boolean =>
  node.childOfType('export_clause') !== undefined ||
  (IMPORT.test(node.type) && node.children.length > 0 && !node.childOfType('import_spec_list'));

export function layoutOf(builder: FactsBuilder, placeholder: string | undefined): Layout {
  const { root, errors } = builder.tree;
  const layout: Layout = {
    definitions: definitionsOf(builder, placeholder),
    lists: [],
    words: [],
    errors: errors.length,
  };
  const visit = (node: SyntaxNode, path: SyntaxNode[]): void => {
    if (isNameList(node)) return void layout.lists.push(nameListOf(node, path, placeholder));
    const { start, end, children, type } = node;
    if (children.length === 0 && !TEXT.test(type) && WORD.test(node.text))
      layout.words.push({ start, end, text: node.text });
    path.push(node);
    for (const child of children) visit(child, path);
    path.pop();
  };
  visit(root, []);
  return layout;
}
