/** The source files that tools' configurations and build scripts name: bundles' entries, setup files, reporters, aliases. */
import { firstOf, groupBy, memoize } from '../../common/collections';
import type { EntryPoint, ProjectHost } from '../../model/language';
import { readText, stringsAt, tableAt } from '../common/manifests';
import { baseName, folderOf, follow, relativeTo } from '../common/paths';
import type { SourceTree } from '../common/tree';
import {
  findFile,
  findFileOrIndex,
  hasSourceExtension,
  isDeclaration,
  isMarkup,
  withoutExtension,
} from './files';
import { literalsInCode, literalsInYaml, type Literal } from './literals';
import type { Packages } from './packages';
import { globMatcher } from './patterns';
import { modulesInScript } from './scripts';

/** Configurations that are data. They are listed with the manifests. */
export const TOOL_SETTINGS =
  /^(jest([.-][\w.-]+)?\.json|\.mocharc\.(jsonc?|ya?ml)|angular\.json|project\.json|ormconfig\.json|serverless\.ya?ml|\.babelrc|nodemon\.json)$/;
const CONFIGURATION = /\.conf(ig)?(\.[\w-]+)*\.[cm]?[jt]s$|^\.\w+rc\.[cm]?[jt]s$|^vitest\.workspace\./;
/** They list files without running them. */
const INSPECTOR =
  /^\.?(eslint|prettier|stylelint|tailwind|uno|knip|lint-?staged|commitlint|dependency-cruiser|nyc|c8|stryker)/;
const BUILD_SCRIPT =
  /(^|[/._-])((es|pre|post)?build|bundler?|compile|(web|rs)?pack|rollup|vite|tsup|gulpfile)([/._-]|$)/i;
const TOOL =
  /mocha|jest|esbuild|webpack|rspack|rollup|rolldown|vite|tsup|tsdown|parcel|browserify|Bun\.build|@vercel\/ncc/;
const SOURCE_FOLDER = /(^|\/)(src|source|app|lib)\//;

const LEFT_OUT =
  /exclude|ignore|^(coverage|collectCoverageFrom|coverageThreshold|external|include|content|watch\w*|spec|test(Match|Regex)|copy)$/i;
const TAKES_GLOBS =
  /^(entry|entries|entry[pP]oints|input|entities|migrations|subscribers|seeds|require|import|setupFiles\w*)$/;
const IS_ENTRY = /^(entry|entries|entry[pP]oints|input)$|bundle/i;
const IS_OUTPUT = /^(outfile|file|file[nN]ame)$/;
const PACKAGE_FIELDS = ['jest', 'mocha', 'ava', 'tsup', 'prisma', 'oclif', 'contributes'];
const MAX_TEXT = 200_000;

interface Configuration {
  path: string;
  /** The folder of its package. */
  home: string;
  literals: Literal[];
}

export class Configured {
  constructor(
    private readonly host: ProjectHost,
    private readonly tree: SourceTree,
    private readonly packages: Packages,
  ) {}

  entryPoints(): EntryPoint[] {
    return [...this.candidates().keys()].flatMap(this.configurationsIn).flatMap((configuration) => {
      const reason = `named in ${this.tree.label(configuration.path)}`;
      return (
        configuration.literals
          .filter(({ keys }) => !keys.some((key) => LEFT_OUT.test(key)))
          // An alias with a package's name also replaces that package for other packages.
          .filter(({ keys }) => !keys.includes('alias') || /^\w|^@\w.*\//.test(keys.at(-1) ?? ''))
          .flatMap((literal) => this.entriesFor(configuration, literal))
          .filter(({ file }) => file !== configuration.path && !isDeclaration(file) && !isMarkup(file))
          .map((entry) => ({ ...entry, reason }))
      );
    });
  }

  /** The entry that a bundle is probably made from: by the name that it is given, or as the only one. */
  sourceOf(bundle: string): string | undefined {
    const name = baseName(withoutExtension(bundle));
    return firstOf(this.configurationsIn(this.homeOf(bundle)), (configuration) => {
      const { literals } = configuration;
      const entries = literals
        .filter(({ keys }) => keys.some((key) => IS_ENTRY.test(key)))
        .flatMap((literal) =>
          this.entriesFor(configuration, literal).map(({ file }) => ({ ...literal, file })),
        );
      const outputs = literals.filter(({ keys }) => IS_OUTPUT.test(keys.at(-1) ?? ''));
      const at = outputs.findIndex(({ text }) => baseName(withoutExtension(text)) === name);
      const paired =
        entries.length === 1 ? entries[0] : entries.length === outputs.length ? entries[at] : undefined;
      const found =
        entries.find(({ keys }) => baseName(keys.at(-1) ?? '') === name) ??
        (at < 0 ? undefined : paired) ??
        entries.find(({ file }) => baseName(withoutExtension(file)) === name);
      return found?.file;
    });
  }

  /** Where a bundler's alias leads a specifier. */
  aliased(home: string, specifier: string): string | undefined {
    return firstOf(this.aliasesIn(home), ({ name, places }) => {
      if (specifier !== name && !specifier.startsWith(`${name}/`)) return undefined;
      return firstOf(places, (place) =>
        findFileOrIndex(this.tree.sources, follow(place, `.${specifier.slice(name.length)}`)),
      );
    });
  }

  private readonly aliasesIn = memoize((home: string) =>
    this.configurationsIn(home).flatMap(({ path, literals }) =>
      literals.flatMap(({ text, keys }, at) => {
        if (!/^alias(es)?$/.test(keys.at(-2) ?? '') || keys.at(-1) === 'find') return [];
        const name = keys.at(-1) === 'replacement' ? literals[at - 1]?.text : keys.at(-1);
        const target = text.replace(/^\/|\/\*$/g, '');
        const places = [follow(folderOf(path), target), follow(home, target)];
        return name ? { name: name.replace(/(?<=.)(\$|\/\*?)$/, ''), places } : [];
      }),
    ),
  );

  private homeOf(path: string): string {
    return this.packages.around(folderOf(path))[0]?.folder ?? this.tree.rootOf(path) ?? folderOf(path);
  }

  private listed: Map<string, string[]> | undefined;

  /** By package. Only these files are read, since the project is opened again when one of them changes. */
  private candidates(): Map<string, string[]> {
    const isTools = (file: string): boolean => {
      const name = baseName(file);
      const isNamed =
        CONFIGURATION.test(name) || BUILD_SCRIPT.test(name) || /\/(build|webpack)$/.test(folderOf(file));
      return isNamed && hasSourceExtension(name) && !SOURCE_FOLDER.test(relativeTo(this.homeOf(file), file));
    };
    const run = () =>
      this.packages.all.flatMap(({ folder, json }) =>
        stringsAt(Object.values(tableAt(json, 'scripts')))
          .flatMap(modulesInScript)
          .filter((path) => /^(\.\/)?(scripts?|tools?|tasks|config)\//.test(path))
          .flatMap((path) => findFile(this.tree.sources, follow(folder, path)) ?? []),
      );
    const isSettings = (path: string) =>
      TOOL_SETTINGS.test(baseName(path)) || baseName(path) === 'package.json';
    return (this.listed ??= groupBy(
      new Set([...this.tree.manifests.filter(isSettings), ...this.tree.files.filter(isTools), ...run()]),
      (path) => this.homeOf(path),
    ));
  }

  private readonly configurationsIn = memoize((home: string): Configuration[] =>
    (this.candidates().get(home) ?? []).map((path) => ({ path, home, literals: this.literalsOf(path) })),
  );

  private literalsOf(path: string): Literal[] {
    const name = baseName(path);
    if (name === 'package.json') {
      const json = this.packages.at(folderOf(path))?.json;
      return PACKAGE_FIELDS.flatMap((field) => literalsInCode(JSON.stringify(tableAt(json, field))));
    }
    const text = INSPECTOR.test(name) ? '' : (readText(this.host, path) ?? '').slice(0, MAX_TEXT);
    if (/\.ya?ml$/.test(name)) return literalsInYaml(text);
    return CONFIGURATION.test(name) || TOOL_SETTINGS.test(name) || TOOL.test(name + text)
      ? literalsInCode(text)
      : [];
  }

  private entriesFor(
    { path, home }: Configuration,
    { text, keys }: Literal,
  ): { file: string; name?: string }[] {
    const written = text.replace(/^(<rootDir>|~~?|@)?\//, './');
    if (!/^[\w.*{@-][^\s:]*$/.test(written)) return [];
    const root = this.tree.rootOf(path) ?? home;
    const bases = [folderOf(path), home, ...(text.startsWith('.') ? [] : [`${home}/src`, root])];
    if (/[*{]/.test(written))
      return keys.some((key) => TAKES_GLOBS.test(key)) ? this.matching(bases, written) : [];
    const isEntry = keys.some((key) => IS_ENTRY.test(key) || /reporter|environment|require/i.test(key));
    // A bare word is a package or an option, and a folder is a place to look in.
    if (!hasSourceExtension(written) && !written.includes('/') && keys.at(-1) !== 'handler') return [];
    const find = (relative: string) =>
      firstOf(bases, (base) =>
        (isEntry ? findFileOrIndex : findFile)(this.tree.sources, follow(base, relative)),
      );
    const file = find(written);
    if (file !== undefined) return [{ file }];
    // As in `handler: src/users.create`.
    const [, module, name] = (keys.at(-1) === 'handler' && /^(.+)\.(\w+)$/.exec(written)) || [];
    const holder = module && find(module);
    return holder ? [{ file: holder, name }] : [];
  }

  private matching(bases: readonly string[], glob: string): { file: string }[] {
    const matches = globMatcher([glob]);
    const found = bases.map((base) =>
      this.tree.filesBelow(base).filter((file) => matches(relativeTo(base, file))),
    );
    return (found.find((files) => files.length > 0) ?? []).map((file) => ({ file }));
  }
}
