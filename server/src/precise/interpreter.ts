import { fileURLToPath } from 'node:url';
import { assetPath } from '../assets';
import { linesOf } from '../common/text';
import type { GraphSymbol, OpenSite, SiteAnswer, SourceFile } from '../model/snapshot';
import type { Location } from './locations';
import type { Revision } from './revision';
import { indexedText, type OutsideLines } from './texts';
import { variantsOf } from './variants';

/** Where a path leads once its links are followed, as snapshots spell it. */
export type Spell = (file: string) => string;

/** What stands at one location of a reply. */
type Finding = { key: string } & (
  | { is: 'callable'; symbols: GraphSymbol[]; file: SourceFile }
  /** Not the callee's name: a signature, a constructor, or another function that a variable holds. */
  | { is: 'unnamed'; outside: boolean }
  | { is: 'outside' }
  /** A variable, field, parameter or import line, or a file of the workspace that the graph does not cover. */
  | { is: 'opaque' }
);

const UNSETTLED: SiteAnswer = { is: 'unsettled' };
const NAME_AT_START = /^['"#]?([\p{ID_Continue}$]+)/u;
/** `name = ` or `name?: `, before a function or a function type, which has no name of its own. */
const NAME_BEFORE = /(#?([\p{ID_Continue}$]+))['"]?[?!]?\s*[:=][\s(]*$/u;
const MAX_LOOK_BACK = 200;

/** The place of `name`, if the location is that name or what is assigned to it. */
function namePlace(lines: readonly string[], at: Location, name: string): [number, number] | undefined {
  const text = lines[at.line] ?? '';
  if (NAME_AT_START.exec(text.slice(at.character, at.character + MAX_LOOK_BACK))?.[1] === name) {
    return [at.line, at.character];
  }
  const wraps = text.slice(0, at.character).trim() === '';
  const line = wraps ? at.line - 1 : at.line;
  const before = wraps ? (lines[line] ?? '') : text.slice(0, at.character);
  const match = NAME_BEFORE.exec(before.slice(-MAX_LOOK_BACK));
  return match?.[2] === name ? [line, before.length - match[0].length] : undefined;
}

/** Turns replies about one revision into answers. Throws StaleFile when a reply may be about other text. */
export class Interpreter {
  /** The stamp of each file that an answer so far points into. */
  readonly targets: Record<string, string> = {};
  private readonly indexedTexts = new Map<SourceFile, string>();
  private readonly indexedLines = new Map<SourceFile, string[]>();
  private readonly paths = new Map<string, string | undefined>();

  constructor(
    private readonly revision: Revision,
    private readonly spell: Spell,
    private readonly outsideLines: OutsideLines,
    /** See `ServerSpec.followsValues`. */
    private readonly followsValues: boolean,
  ) {}

  /**
   * A server may name only the first member of a union as the definition. The callee's type definitions then
   * hold that member and the others. When they do not hold it, they describe something else, such as its result.
   */
  answer(site: OpenSite, definitions: readonly Location[], types: readonly Location[] = []): SiteAnswer {
    const name = site.name.replace(/^#/, '');
    const named = definitions.map((at) => this.find(at, name)).filter((each) => each.is !== 'unnamed');
    const ofType = types.map((at) => this.find(at, name));
    const isUnion = ofType.some((each) => named.some(({ key }) => key === each.key));

    const symbols = new Map<string, GraphSymbol>();
    let outside = false;
    for (const finding of isUnion ? [...named, ...ofType] : named) {
      if (finding.is === 'callable') {
        for (const symbol of finding.symbols) symbols.set(symbol.id, symbol);
        for (const { path } of [finding.file, ...finding.symbols]) this.dependOn(path);
      } else if (finding.is === 'outside' || (finding.is === 'unnamed' && finding.outside)) {
        outside = true;
      } else {
        return UNSETTLED;
      }
    }
    if (symbols.size === 0) return outside ? { is: 'outside' } : UNSETTLED;
    const variants = variantsOf(this.revision, site, [...symbols.values()], (file) => this.textOf(file));
    for (const { path } of variants) this.dependOn(path);
    return {
      is: 'symbols',
      ids: [...symbols.keys()].sort(),
      ...(outside && { alsoOutside: true }),
      ...(variants.length > 0 && { variants: variants.map(({ id }) => id).sort() }),
    };
  }

  namesOnly(answer: SiteAnswer, kind: GraphSymbol['kind']): boolean {
    const { graph } = this.revision.published;
    return answer.is === 'symbols' && answer.ids.every((id) => graph.symbolById(id)?.kind === kind);
  }

  private dependOn(path: string): void {
    this.targets[path] = this.revision.snapshot.declarationsStamp(path) ?? '';
  }

  private find(at: Location, name: string): Finding {
    const path = this.pathOf(at.uri);
    if (path === undefined) return { is: 'opaque', key: at.uri };
    const { snapshot } = this.revision;
    const file = snapshot.fileAt(path);
    if (file?.skipped !== undefined) return { is: 'opaque', key: path };

    const lines = file ? this.linesOf(file) : this.outsideLines.of(path);
    const exact = !this.followsValues && lines.length > at.line && lines[at.line] !== '';
    const place = exact ? ([at.line, at.character] as const) : namePlace(lines, at, name);
    const key = [path, ...(place ?? [at.line, at.character])].join(':');
    const outside = !file && this.isOutside(path);
    if (!place) return { is: 'unnamed', key, outside };
    if (!file) return { is: outside ? 'outside' : 'opaque', key };
    const symbols = snapshot.callablesDeclaredAt(file.path, place[0] + 1, place[1] + 1);
    if (symbols.length === 0 || this.standsForAnother(file)) return { is: 'opaque', key };
    return { is: 'callable', key, symbols, file };
  }

  private pathOf(uri: string): string | undefined {
    if (!this.paths.has(uri)) {
      try {
        this.paths.set(uri, this.spell(fileURLToPath(uri)));
      } catch {
        this.paths.set(uri, undefined);
      }
    }
    return this.paths.get(uri);
  }

  private textOf(file: SourceFile): string {
    let text = this.indexedTexts.get(file);
    if (text === undefined) this.indexedTexts.set(file, (text = indexedText(file)));
    return text;
  }

  linesOf(file: SourceFile): string[] {
    let lines = this.indexedLines.get(file);
    if (!lines) this.indexedLines.set(file, (lines = linesOf(this.textOf(file))));
    return lines;
  }

  /** Any other file in a root, such as a package's build output, may stand for code in the workspace. */
  private isOutside(path: string): boolean {
    const { snapshot, language } = this.revision;
    if (path.startsWith(`${this.spell(assetPath('servers'))}/`)) return true;
    if (this.isInstalledCopy(path)) return false;
    return snapshot.roots.every((root) => {
      if (!path.startsWith(`${root.path}/`)) return true;
      const folders = path.slice(root.path.length).split('/');
      return folders.some((folder) => language.dependencyFolders.includes(folder));
    });
  }

  /** Whether a server has followed an import to an installed copy of one of the workspace's own packages. */
  private isInstalledCopy(path: string): boolean {
    const names = path.split('/');
    const last = names.findLastIndex((name) => this.revision.language.dependencyFolders.includes(name));
    return last >= 0 && this.revision.hasFileEndingIn(`/${names.slice(last + 1).join('/')}`);
  }

  /** Whether the file only declares what a file of the same name beside it implements. */
  private standsForAnother(file: SourceFile): boolean {
    if (!file.role.generated) return false;
    const { snapshot, language } = this.revision;
    const stem = file.path.replace(/\.[^./]+$/, '');
    return [stem, stem.replace(/\.[^./]+$/, '')].some((each) =>
      Object.keys(language.extensions).some(
        (extension) => each + extension !== file.path && snapshot.files.has(each + extension),
      ),
    );
  }
}
