/** go.mod and go.work, which share a syntax. */
import type { ProjectHost } from '../../model/language';
import { readText } from '../common/manifests';
import { folderOf, follow, isAbsolute, isRelative } from '../common/paths';

export interface Manifest {
  folder: string;
  /** The path that a go.mod declares. */
  module: string | undefined;
  requires: Set<string>;
  /** The folders that a go.work lists. */
  uses: string[];
  /** By module path: the folder that stands in for it, or undefined when another published module does. */
  replacements: Map<string, string | undefined>;
}

const TOKEN = /\/\/.*|"(?:[^"\\]|\\.)*"|`[^`]*`|[()]|=>|(?:(?!\/\/|=>)[^\s()])+/g;

function tokensOf(line: string): string[] {
  return (line.match(TOKEN) ?? [])
    .filter((token) => !token.startsWith('//'))
    .map((token) => (/^["`]/.test(token) ? token.slice(1, -1).replaceAll('\\\\', '\\') : token));
}

/** Each directive as its verb and arguments, with blocks written out. */
function directivesOf(host: ProjectHost, path: string, text: string): string[][] {
  const directives: string[][] = [];
  let block: { verb: string; line: number } | undefined;
  for (const [at, line] of text.split('\n').entries()) {
    const tokens = tokensOf(line);
    if (tokens[0] === undefined) continue;
    if (tokens.at(-1) === ')') block = undefined;
    else if (tokens[1] === '(') block = { verb: tokens[0], line: at + 1 };
    else directives.push(block ? [block.verb, ...tokens] : tokens);
  }
  if (block) host.reportProblem(path, `The ${block.verb} block on line ${block.line} is never closed.`);
  return directives;
}

export function readManifest(host: ProjectHost, path: string): Manifest | undefined {
  const text = readText(host, path);
  if (text === undefined) return undefined;
  const folder = folderOf(path);
  const manifest: Manifest = {
    folder,
    module: undefined,
    requires: new Set(),
    uses: [],
    replacements: new Map(),
  };
  for (const [verb, subject, ...rest] of directivesOf(host, path, text)) {
    if (subject === undefined) continue;
    if (verb === 'module') manifest.module = subject;
    if (verb === 'require') manifest.requires.add(subject);
    if (verb === 'use') manifest.uses.push(follow(folder, subject));
    if (verb !== 'replace') continue;
    const target = rest.includes('=>') ? rest[rest.indexOf('=>') + 1] : undefined;
    if (target === undefined) host.reportProblem(path, `The replacement of ${subject} has no "=> target".`);
    else
      manifest.replacements.set(
        subject,
        isRelative(target) || isAbsolute(target) ? follow(folder, target) : undefined,
      );
  }
  // An empty go.mod is a usual way to keep a folder out of the module around it.
  if (path.endsWith('.mod') && !manifest.module && text.split('\n').some((line) => tokensOf(line).length > 0))
    host.reportProblem(path, 'It has no module line.');
  return manifest;
}
