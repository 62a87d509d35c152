import { fileURLToPath } from 'node:url';
import { assetPath } from '../assets';
import type { OpenSite, SiteAnswer, SourceFile } from '../model/snapshot';
import type { Location } from './locations';
import type { Revision } from './revision';
import { indexedText, linesOf, type OutsideLines } from './texts';

/** Where a path leads once its links are followed, as snapshots spell it. */
export type Spell = (file: string) => string;

/** What stands at one location of a reply. */
type Finding = { key: string } & (
  | { is: 'callable'; id: string; file: SourceFile }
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
  /** The surface of each file that an answer so far points into. */
  readonly targets: Record<string, string> = {};
  private readonly indexedLines = new Map<SourceFile, string[]>();
  private readonly paths = new Map<string, string | undefined>();

  constructor(
    private readonly revision: Revision,
    private readonly spell: Spell,
    private readonly outsideLines: OutsideLines,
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

    const ids = new Set<string>();
    let outside = false;
    for (const finding of isUnion ? [...named, ...ofType] : named) {
      if (finding.is === 'callable') {
        ids.add(finding.id);
        this.targets[finding.file.path] = finding.file.surface;
      } else if (finding.is === 'outside' || (finding.is === 'unnamed' && finding.outside)) {
        outside = true;
      } else {
        return UNSETTLED;
      }
    }
    if (ids.size === 0) return outside ? { is: 'outside' } : UNSETTLED;
    return { is: 'symbols', ids: [...ids].sort(), ...(outside && { alsoOutside: true }) };
  }

  private find(at: Location, name: string): Finding {
    const path = this.pathOf(at.uri);
    if (path === undefined) return { is: 'opaque', key: at.uri };
    const { snapshot } = this.revision;
    const file = snapshot.fileAt(path);
    if (file?.skipped !== undefined) return { is: 'opaque', key: path };

    const place = namePlace(file ? this.linesOf(file) : this.outsideLines.of(path), at, name);
    const key = [path, ...(place ?? [at.line, at.character])].join(':');
    const outside = !file && this.isOutside(path);
    if (!place) return { is: 'unnamed', key, outside };
    if (!file) return { is: outside ? 'outside' : 'opaque', key };
    const symbol = snapshot.callableDeclaredAt(file.path, place[0] + 1, place[1] + 1);
    if (!symbol || this.standsForAnother(file)) return { is: 'opaque', key };
    return { is: 'callable', key, id: symbol.id, file };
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

  private linesOf(file: SourceFile): string[] {
    let lines = this.indexedLines.get(file);
    if (!lines) this.indexedLines.set(file, (lines = linesOf(indexedText(file))));
    return lines;
  }

  /** Any other file in a root, such as a package's build output, may stand for code in the workspace. */
  private isOutside(path: string): boolean {
    const { snapshot, language } = this.revision;
    if (path.startsWith(`${this.spell(assetPath('servers'))}/`)) return true;
    return snapshot.roots.every((root) => {
      if (!path.startsWith(`${root.path}/`)) return true;
      const folders = path.slice(root.path.length).split('/');
      return folders.some((folder) => language.dependencyFolders.includes(folder));
    });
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
