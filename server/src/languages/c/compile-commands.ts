/** The include paths of a compilation database. */
import { unique } from '../../common/collections';
import type { ProjectHost } from '../../model/language';
import { readText, stringAt, stringsAt } from '../common/manifests';
import { baseName, folderOf, follow } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { COMPILE_COMMANDS } from './files';

const INCLUDE_FLAG = /^(?:-I|\/I|-iquote|-isystem|-idirafter)(.*)$/;

const wordsOf = (command: string): string[] =>
  (command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replaceAll(/["']/g, ''));

function foldersOf(entry: unknown, directory: string): string[] {
  const command = stringAt(entry, 'command');
  const words = command === undefined ? stringsAt(entry, 'arguments') : wordsOf(command);
  return words.flatMap((word, at) => {
    const attached = INCLUDE_FLAG.exec(word)?.[1];
    const folder = attached === '' ? words[at + 1] : attached;
    return folder === undefined ? [] : follow(directory, folder);
  });
}

function entriesIn(host: ProjectHost, path: string): unknown[] {
  const text = readText(host, path);
  if (text === undefined) return [];
  try {
    const entries: unknown = JSON.parse(text);
    if (Array.isArray(entries)) return entries;
    host.reportProblem(path, 'It is not a list of compile commands.');
  } catch {
    host.reportProblem(path, 'It is not valid JSON.');
  }
  return [];
}

/** By source file, the folders in which its compiler looks for headers, in order. */
export function includePathsOf(host: ProjectHost, tree: SourceTree): Map<string, string[]> {
  // A build folder is seldom listed, so the usual places are asked for by name.
  const usual = tree.roots.flatMap((root) => [
    `${root}/${COMPILE_COMMANDS}`,
    `${root}/build/${COMPILE_COMMANDS}`,
  ]);
  const paths = new Map<string, string[]>();
  for (const database of unique([
    ...usual,
    ...tree.manifests.filter((it) => baseName(it) === COMPILE_COMMANDS),
  ])) {
    for (const entry of entriesIn(host, database)) {
      const directory = follow(folderOf(database), stringAt(entry, 'directory') ?? '');
      const file = follow(directory, stringAt(entry, 'file') ?? '');
      if (tree.sources.has(file) && !paths.has(file)) paths.set(file, foldersOf(entry, directory));
    }
  }
  return paths;
}
