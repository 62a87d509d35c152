import fs from 'node:fs';
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { linesOf } from '../common/text';
import { decodeText } from '../extract/text';
import type { Doubt } from '../model/answer';
import { defaultSettings, type RootSettings, SETTINGS_FILE } from '../model/settings';
import { childPath } from './paths';
import { readRules, type Complain } from './settings-rules';

interface ReadSettings {
  settings: RootSettings;
  problems: Doubt[];
}

const LIST_KEYS = ['include', 'exclude', 'tests', 'entryPoints', 'ignoreDead'] as const;
const MAX_FILE_BYTES = 4 << 20;
const MAX_PATTERN_LENGTH = 4096;
const MAX_PROBLEMS = 5;

function faultOf(pattern: string): string | undefined {
  if (pattern.trim() === '') return 'is empty';
  if (pattern.length > MAX_PATTERN_LENGTH) return 'is too long';
  if (pattern.startsWith('!')) return 'starts with "!", and patterns cannot be negated';
  const [files = ''] = pattern.split('#');
  const leaves = /^(\/|~\/|[A-Za-z]:[/\\])/.test(files) || files.split('/').includes('..');
  return leaves ? 'leads outside the root' : undefined;
}

function readPatterns(key: string, list: Node, complain: Complain): string[] {
  if (list.type !== 'array') {
    complain(list.offset, `"${key}" must be a list of patterns`);
    return [];
  }
  return (list.children ?? []).flatMap((item) => {
    const pattern: unknown = item.value;
    if (typeof pattern !== 'string') {
      complain(item.offset, `each entry of "${key}" must be a string`);
      return [];
    }
    const fault = faultOf(pattern);
    if (fault === undefined) return [pattern.replace(/^(\.\/)+(?=.)/, '')];
    complain(item.offset, `"${pattern.slice(0, 80)}" in "${key}" ${fault}`);
    return [];
  });
}

function readProperty(settings: RootSettings, property: Node, complain: Complain): void {
  const [name, value] = property.children ?? [];
  if (!name || !value || name.value === '$schema') return;
  const listKey = LIST_KEYS.find((key) => key === name.value);
  if (listKey) {
    settings[listKey] = readPatterns(listKey, value, complain);
  } else if (name.value === 'rules') {
    settings.rules = readRules(value, complain);
  } else if (name.value === 'kind') {
    const kind: unknown = value.value;
    if (kind === 'library' || kind === 'application') settings.kind = kind;
    else complain(value.offset, '"kind" must be "library" or "application"');
  } else {
    const known = [...LIST_KEYS, 'kind', 'rules'].join(', ');
    complain(name.offset, `"${String(name.value)}" is not a setting; the settings are ${known}`);
  }
}

/** Whatever is valid applies. Each fault is a problem that names `file`, the line and the cause. */
export function parseSettings(text: string, file: string): ReadSettings {
  const settings = { ...defaultSettings };
  const problems: Doubt[] = [];
  const complain: Complain = (offset, cause) => {
    if (problems.length >= MAX_PROBLEMS) return;
    const line = linesOf(text.slice(0, offset)).length;
    const message = `${file}:${line}: ${cause}. The valid settings still apply.`;
    problems.push({ code: 'invalid-settings', message });
  };
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  // Later syntax errors mostly follow from the first.
  if (errors[0]) {
    const words = printParseErrorCode(errors[0].error).replaceAll(/\B(?=[A-Z])/g, ' ');
    complain(errors[0].offset, words.toLowerCase());
  }
  if (tree?.type === 'object') {
    for (const property of tree.children ?? []) readProperty(settings, property, complain);
  } else if (tree) {
    complain(tree.offset, 'the file must hold one object');
  }
  return { settings, problems };
}

/** The root's settings; the defaults when it has no file. `shownAs` names the file in problems. */
export function readSettings(root: string, shownAs = SETTINGS_FILE): ReadSettings {
  const file = childPath(root, SETTINGS_FILE);
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) return { settings: defaultSettings, problems: [] };
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_FILE_BYTES) throw new Error('it is too large');
    return parseSettings(decodeText(fs.readFileSync(file)), shownAs);
  } catch (error) {
    const message = `${shownAs} cannot be read, so the defaults apply: ${(error as Error).message}.`;
    return { settings: defaultSettings, problems: [{ code: 'invalid-settings', message }] };
  }
}
