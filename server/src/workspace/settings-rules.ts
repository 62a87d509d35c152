/** Reads the `rules` of callscope.json. A rule with a fault is left out whole, as half of one would match too much. */
import type { Node } from 'jsonc-parser';
import { RULE_EFFECTS, RULE_KINDS, type Match, type Rule } from '../model/rules';

export type Complain = (offset: number, cause: string) => void;

const MAX_RULES = 1000;
const MAX_NESTING = 4;
const MAX_TEXT_LENGTH = 4096;

class Fault extends Error {
  constructor(
    readonly at: Node,
    cause: string,
  ) {
    super(cause);
  }
}

const quoted = (options: readonly string[]): string => options.map((it) => `"${it}"`).join(', ');

function readText(key: string, node: Node): string {
  const text: unknown = node.value;
  if (typeof text !== 'string' || text.trim() === '')
    throw new Fault(node, `"${key}" needs text that is not empty`);
  if (text.length > MAX_TEXT_LENGTH) throw new Fault(node, `"${key}" is too long`);
  return text;
}

function readList(key: string, node: Node): string[] {
  const items = node.type === 'array' ? (node.children ?? []) : [node];
  if (items.length === 0) throw new Fault(node, `"${key}" is an empty list, which nothing matches`);
  return items.map((item) => {
    const text = readText(key, item);
    if (text.startsWith('!'))
      throw new Fault(item, `"${key}" starts with "!", and patterns cannot be negated`);
    return text;
  });
}

function readNames(key: string, node: Node): string[] {
  const names = readList(key, node);
  if (names.some((name) => /[()]/.test(name)))
    throw new Fault(node, `"${key}" takes names, without parentheses`);
  return names;
}

function readGlobs(key: string, node: Node): string[] {
  const globs = readList(key, node);
  if (globs.some((glob) => glob.split('/').includes('..')))
    throw new Fault(node, `"${key}" leads outside the root`);
  return globs.map((glob) => glob.replace(/^\.\//, '/'));
}

function readFlag(key: string, node: Node): boolean {
  if (node.type !== 'boolean') throw new Fault(node, `"${key}" must be true or false`);
  return node.value === true;
}

function readChoice<T extends string>(key: string, node: Node, options: readonly T[]): T {
  const chosen = options.find((option) => option === node.value);
  if (!chosen) throw new Fault(node, `"${key}" must be one of ${quoted(options)}`);
  return chosen;
}

type Readers = { [Key in keyof Match]-?: (key: string, node: Node, depth: number) => Match[Key] };

const MATCH_READERS: Readers = {
  // People write a decorator as they see it. A package's scope, as in `@acme/web.Get`, keeps its sign.
  annotated: (key, node) => readNames(key, node).map((names) => names.replaceAll(/(?<!\S)@(?!\S*\/)/g, '')),
  extends: readNames,
  named: readNames,
  has: readNames,
  exported: readNames,
  files: readGlobs,
  spelledIn: readGlobs,
  kind: (key, node) => readChoice(key, node, RULE_KINDS),
  public: readFlag,
  outsideBase: readFlag,
  within: (key, node, depth) => readMatch(`"${key}"`, node, depth + 1),
  base: (key, node, depth) => readMatch(`"${key}"`, node, depth + 1),
};

const isMatchKey = (key: string): key is keyof Match => Object.hasOwn(MATCH_READERS, key);

const propertiesOf = (node: Node): [key: string, name: Node, value: Node][] =>
  (node.children ?? []).flatMap(({ children: [name, value] = [] }) =>
    name && value ? [[String(name.value), name, value]] : [],
  );

function readMatch(what: string, node: Node, depth: number): Match {
  if (node.type !== 'object') throw new Fault(node, `${what} must be an object`);
  if (depth > MAX_NESTING) throw new Fault(node, `${what} is nested too deeply`);
  const own = depth === 0 ? ['is', 'reason'] : [];
  const keys = Object.keys(MATCH_READERS).filter((key) => depth === 0 || key !== 'spelledIn');
  const entries = propertiesOf(node).flatMap(([key, name, value]) => {
    if (own.includes(key)) return [];
    if (isMatchKey(key) && keys.includes(key)) return [[key, MATCH_READERS[key](key, value, depth)]];
    throw new Fault(
      name,
      `${what} cannot have "${key.slice(0, 80)}"; it can have ${[...own, ...keys].join(', ')}`,
    );
  });
  if (entries.length === 0)
    throw new Fault(node, `${what} needs something to match, such as "annotated" or "named"`);
  return Object.fromEntries(entries) as Match;
}

function readRule(node: Node): Rule {
  const match = readMatch('a rule', node, 0);
  const [is, reason] = ['is', 'reason'].map(
    (wanted) => propertiesOf(node).find(([key]) => key === wanted)?.[2],
  );
  if (!is) throw new Fault(node, `a rule needs "is": one of ${quoted(RULE_EFFECTS)}`);
  const rule = { ...match, is: readChoice('is', is, RULE_EFFECTS) };
  if (rule.is === 'inert' && !rule.annotated === !rule.extends)
    throw new Fault(is, 'an "inert" rule needs either "annotated" or "extends"');
  return reason
    ? { ...rule, reason: readText('reason', reason).replaceAll(/\s+/g, ' ').trim().replace(/\.$/, '') }
    : rule;
}

export function readRules(list: Node, complain: Complain): Rule[] {
  if (list.type !== 'array') complain(list.offset, '"rules" must be a list of rules');
  const items = list.type === 'array' ? (list.children ?? []) : [];
  const excess = items[MAX_RULES];
  if (excess) complain(excess.offset, `only the first ${MAX_RULES} rules are read`);
  return items.slice(0, MAX_RULES).flatMap((item) => {
    try {
      return readRule(item);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      complain(error.at.offset, `${error.message}, so this rule is left out`);
      return [];
    }
  });
}
