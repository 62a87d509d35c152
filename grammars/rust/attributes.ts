/** What attributes say of an item, and the code that they name. */
import { member, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey, UseKind } from '../../server/src/model/facts';
import { segmentOf } from './paths';
import type { Reader } from './reader';
import { readTokens } from './tokens';

/** Attributes that name no code and give their item to nothing that could call it. */
const INERT = new Set(
  `cfg doc allow warn deny forbid expect inline cold must_use deprecated derive repr non_exhaustive track_caller path
  macro_use macro_export automatically_derived target_feature should_panic ignore link link_name default skip coverage
  async_trait instrument main`.split(/\s+/),
);
const LINKED = /^(no_mangle|export_name|used|link_section|panic_handler|global_allocator|proc_macro\w*)$/;
const TEST = /^(\w+_)?(test|bench)(_case|_matrix)?$|^(rstest|quickcheck|proptest)$/;
/** Keys whose text is a name for people or for data. */
const LABEL =
  /^(rename\w*|alias\w*|\w*name|long\w*|short|id|tag|content|help\w*|about|env|group|requires|\w+s_with\w*|default_value|feature)$/;
const CODE_TEXT = /^((?:\w+::)*\w+)(?:::<.*>)?(?:\(.*)?$/;

export class Attributes {
  /** The last names of their paths, with those that `cfg_attr` and `unsafe` wrap. */
  private readonly names: string[];

  constructor(readonly nodes: readonly SyntaxNode[]) {
    this.names = nodes.flatMap(({ text }) => {
      const name = /^(?:\w+::)*(\w+)/.exec(text.replace(/^::/, ''))?.[1] ?? '';
      if (/^(rustfmt|clippy|diagnostic)::/.test(text)) return [];
      if (name !== 'cfg_attr' && name !== 'unsafe') return name;
      let inner = text.slice(text.indexOf('(') + 1, -1).replaceAll(/"(?:\\.|[^"\\])*"/gs, '');
      for (let before = ''; before !== inner;) [before, inner] = [inner, inner.replaceAll(/\([^()]*\)/g, '')];
      const parts = inner.split(',').slice(name === 'unsafe' ? 0 : 1);
      return parts.flatMap((part) => /^\s*(?:\w+::)*(\w+)/.exec(part)?.[1] ?? []);
    });
  }

  has(name: string): boolean {
    return this.names.includes(name);
  }

  get isTest(): boolean {
    return this.names.some((name) => TEST.test(name));
  }

  get path(): string | undefined {
    return this.nodes.flatMap(({ text }) => /^path\s*=\s*r?#*"(.*)"/.exec(text)?.[1] ?? [])[0];
  }

  /** The files that `cfg_attr` may choose for a module. */
  get possiblePaths(): string[] {
    return this.nodes.flatMap(({ text }) => /^cfg_attr\b.*\bpath\s*=\s*"([^"]*)"/s.exec(text)?.[1] ?? []);
  }

  /** The paths in `derive`. */
  get derived(): string[] {
    return this.nodes.flatMap(({ text }) => /\bderive\(([^()]*)\)/.exec(text)?.[1]?.match(/[\w:]+/g) ?? []);
  }

  get testTraits(): number {
    return this.nodes.some(({ text }) => /^cfg\(\s*(all\(([^()]*,)?\s*)?test\s*[,)]/.test(text))
      ? Trait.TestOnly
      : 0;
  }

  /** What follows a `derive` is for that derive to read. */
  get traits(): number {
    const derives = this.names.indexOf('derive');
    const macros = this.names
      .slice(0, derives < 0 ? undefined : derives)
      .filter((it) => !INERT.has(it) && !TEST.test(it));
    if (macros.some((name) => LINKED.test(name))) return this.testTraits | Trait.Implicit;
    return this.testTraits | (macros.length > 0 ? Trait.Decorated : 0);
  }
}

export function pathInText(reader: Reader, path: string, keyOf: (name: string) => string): Draft | undefined {
  const names = path.split('::').filter(Boolean);
  return names.reduce<Draft | undefined>(
    (owner, name, at) => segmentOf(reader, owner, name, (at < names.length - 1 ? typeKey : keyOf)(name)),
    undefined,
  );
}

/** As in `#[serde(default = "one", with = "dates")]`. */
function readCodeText(reader: Reader, key: string, text: SyntaxNode): void {
  const path = LABEL.test(key) ? undefined : CODE_TEXT.exec(text.text)?.[1];
  const name = path?.split('::').at(-1) ?? '';
  if (!path || !/^[a-z_]/i.test(name)) return;
  const at = { start: text.start + path.length - name.length, end: text.end };
  const isType = /^[A-Z]/.test(name);
  const term = pathInText(reader, path, isType ? typeKey : String);
  const module = key === 'with' ? pathInText(reader, path, typeKey) : undefined;
  if (term) reader.facts.use(UseKind.Read, term, at, name);
  for (const hook of module ? ['serialize', 'deserialize'] : [])
    if (module) reader.facts.use(UseKind.Read, member(module, hook), at, name);
}

/** Reads `key = value` and `key(…)`. A key alone may name a function too, as in `#[values(f, g)]`. */
function readSettings(reader: Reader, list: SyntaxNode): void {
  const { text } = reader.facts.tree;
  let key = '';
  let value: SyntaxNode[] = [];
  const flush = (): void => {
    const content = value[0]?.type === 'string_literal' ? value[0].first : undefined;
    if (content && key) readCodeText(reader, key, content);
    const [head, inner] = value;
    if (!key && value.length === 2 && inner?.type === 'token_tree' && head && !reader.names.binds(head.text))
      readSettings(reader, inner);
    else if (key || value.length > 1 || (head && reader.names.binds(head.text))) readTokens(reader, value);
    [key, value] = ['', []];
  };
  for (const [at, node] of list.children.entries()) {
    const after = text.slice(node.end, list.children[at + 1]?.start ?? list.end);
    // A key that is a keyword is not in the tree.
    key ||=
      /\b(default|type|as)\s*=\s*$/.exec(
        text.slice(list.children[at - 1]?.end ?? list.start, node.start),
      )?.[1] ?? '';
    if (!key && value.length === 0 && /^\s*=(?!=)/.test(after)) key = node.text;
    else value.push(node);
    if (after.includes(',')) flush();
  }
  flush();
}

export function readAttributes(reader: Reader, { nodes }: Attributes): void {
  for (const node of nodes) {
    const list = node.child('arguments');
    if (list && !INERT.has(node.first?.text ?? '')) readSettings(reader, list);
  }
}

const NO_ATTRIBUTES = new Attributes([]);

/** Attributes are siblings of what they describe. */
export function withAttributes(nodes: readonly SyntaxNode[]): [SyntaxNode, Attributes][] {
  const described: [SyntaxNode, Attributes][] = [];
  let pending: SyntaxNode[] = [];
  for (const node of nodes) {
    if (node.type === 'attribute_item') {
      if (node.first) pending.push(node.first);
    } else if (node.type !== 'inner_attribute_item') {
      described.push([node, pending.length > 0 ? new Attributes(pending) : NO_ATTRIBUTES]);
      pending = [];
    }
  }
  return described;
}
