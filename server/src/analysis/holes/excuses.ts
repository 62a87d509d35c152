/** Why something that linking could not find may exist after all. */
import { posix } from 'node:path';
import type { HoleRules, Suspect } from '../../model/holes';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import type { Disk } from './disk';
import { wordPattern } from './places';

/** What generators and builds call their output. */
const GENERATED =
  /(?:^|[/._\\-])(?:_{0,2}generated_{0,2}|gen|codegen|dist|build|out|pb2?|proto|wasm|_?version|local_settings|settings_local)(?:$|[/._\\-])/i;
/** A mock has the type of what it stands for, and these methods besides. */
const OF_A_MOCK = /^(?:expects|method|allows|should[A-Z]\w*|makePartial|assert_\w+|reset_mock|mock[A-Z]\w*)$/;
const SAMPLES = /(?:^|\/)_{0,2}(?:fixtures?|test[-_]?data|templates?|snapshots)_{0,2}\//;

/** Samples are broken on purpose, and templates are not yet code. */
export const isExempt = ({ role, relativePath }: SourceFile): boolean =>
  role.generated || (!!role.embedded && relativePath.endsWith('.html')) || SAMPLES.test(relativePath);

export const isOpenModule = (
  text: string,
  name: string,
  { openModule, withoutHookFor }: HoleRules,
): boolean => !!openModule?.test(withoutHookFor?.(text, name) ?? text);

/** Where a module would be: beside the importer, or below any folder above it. */
function placesOf({ absolutePath, root }: SourceFile, specifier: string): string[] {
  const folder = posix.dirname(absolutePath);
  if (/^\.\.?\//.test(specifier)) return [posix.join(folder, specifier.replace(/\.\w{1,4}$/, ''))];
  const [, dots = '', rest = ''] = /^(\.*)(.*)$/s.exec(specifier) ?? [];
  const steps = rest.split(rest.includes('/') ? '/' : /[.\\:]+/);
  if (dots) return [posix.join(folder, '../'.repeat(dots.length - 1), ...steps)];
  const places: string[] = [];
  for (let above = folder; above.length >= root.path.length && above !== '/'; above = posix.dirname(above)) {
    // The first step may be an alias, or the name of the package.
    for (const base of [above, `${above}/src`])
      places.push(posix.join(base, ...steps), posix.join(base, ...steps.slice(1)));
  }
  return places;
}

export class Excuses {
  private readonly texts = new Map<string, string>();
  private readonly owners = new Map<string, ReadonlySet<string | undefined>>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly disk: Disk,
  ) {}

  covers(
    file: SourceFile,
    { kind, name }: Suspect,
    owner: GraphSymbol | string | undefined,
    rules: HoleRules,
  ): boolean {
    if (kind === 'module' || owner === undefined)
      return (
        GENERATED.test(name) ||
        placesOf(file, name).some((it) => this.disk.mayProvide(it, posix.extname(file.path)))
      );
    if (typeof owner === 'string') return this.packageMayHave(owner, name, rules);
    const home = this.snapshot.files.get(owner.path);
    if (!home || home.role.generated || home.errorLines.length > 0) return true;
    return kind === 'member'
      ? this.classMayHave(file, owner, name, rules)
      : this.moduleMayHave(file, home, name, rules);
  }

  /** The names of the types that have a member of this name. */
  private ownersOf(name: string): ReadonlySet<string | undefined> {
    const { graph } = this.snapshot;
    const owners =
      this.owners.get(name) ?? new Set(graph.symbolsEndingIn(name).map((it) => graph.parentOf(it)?.name));
    this.owners.set(name, owners);
    return owners;
  }

  private textOf(path: string): string {
    const text = this.texts.get(path) ?? this.disk.linesOf(path).join('\n');
    this.texts.set(path, text);
    return text;
  }

  /** As in `thing.name = value` and `setattr(thing, "name", value)`. */
  private isGiven(name: string, paths: readonly string[]): boolean {
    const word = wordPattern(name).source;
    const given = new RegExp(`(?:\\.|->)${word}\\s*(?::[^=\\n]+)?[|?]{0,2}=(?!=)|["']${word}["']`);
    return paths.some((path) => given.test(this.textOf(path)));
  }

  private moduleMayHave(file: SourceFile, home: SourceFile, name: string, rules: HoleRules): boolean {
    if (home.ambient || /^__\w+__$/.test(name) || this.isGiven(name, [file.path])) return true;
    // What it passes on from other modules may be open too.
    const passed = /^\s*(?:export \*|from .* import \*)/m.test(this.textOf(home.path)) ? home.imports : [];
    if (
      [home.path, ...passed].some(
        (path) => this.snapshot.files.has(path) && isOpenModule(this.textOf(path), name, rules),
      )
    )
      return true;
    return (
      this.disk.mayProvide(posix.join(posix.dirname(home.absolutePath), name), posix.extname(home.path)) &&
      /\/(?:__init__)\./.test(home.path)
    );
  }

  private packageMayHave(folder: string, name: string, { openModule }: HoleRules): boolean {
    const files = [...this.snapshot.files.values()].filter(
      ({ absolutePath }) => posix.dirname(absolutePath) === folder,
    );
    // Another build's file may declare it.
    const isDeclared = ({ path }: SourceFile) =>
      this.snapshot.graph.symbolsIn(path).some((it) => it.qualifiedName === name);
    return files.some(
      (it) =>
        it.skipped ?? (it.errorLines.length > 0 || isDeclared(it) || openModule?.test(this.textOf(it.path))),
    );
  }

  private classMayHave(file: SourceFile, type: GraphSymbol, name: string, { openClass }: HoleRules): boolean {
    if (file.role.test && OF_A_MOCK.test(name)) return true;
    const { graph, files } = this.snapshot;
    const { relatives, hasOutsideBase } = graph.familyOf(type);
    if (hasOutsideBase) return true;
    // A subclass may have it, and so may another declaration of the same class.
    const owners = this.ownersOf(name);
    if (relatives.some((it) => owners.has(it.name))) return true;
    const paths = [...new Set(relatives.map(({ path }) => path))];
    if (paths.some((path) => files.get(path)?.errorLines.length) || this.isGiven(name, [file.path, ...paths]))
      return true;
    return paths.some((path) => openClass?.test(this.textOf(path)));
  }
}
