import { groupBy, memoize } from '../../common/collections';
import { folderOf, relativeTo } from '../common/paths';
import { fileTarget, MISSING, OUTSIDE } from '../common/targets';
import type { ModuleTarget } from '../../model/language';
import type { SourceTree } from '../common/tree';
import { findFile } from './files';
import type { Packages } from './packages';

const COMPONENT_FILE = /\.vue$|\/components\/.*\.[jt]sx$/;

/** Tags, files and folders spell one name in several ways. */
const plain = (name: string): string => name.replaceAll(/[^a-z\d]/gi, '').toLowerCase();

const wordsOf = (name: string): string[] => name.split(/[-_]|(?<=[a-z\d])(?=[A-Z])/).map(plain);

/** Its file's name; and, as in Nuxt, that name after its folders below `components`, less the words that it repeats. */
function namesOf(path: string): string[] {
  const steps = path.replace(/(\.(client|server|global|island))*\.\w+$/, '').split('/');
  if (steps.at(-1) === 'index') steps.pop();
  const own = wordsOf(steps.pop() ?? '');
  const folders = steps.includes('components') ? steps.slice(steps.indexOf('components') + 1) : [];
  const repeated = folders.findIndex((_, at) => own.join('').startsWith(plain(folders.slice(at).join(''))));
  const prefix = plain(folders.slice(0, repeated < 0 ? undefined : repeated).join(''));
  return prefix ? [prefix + own.join(''), own.join('')] : [own.join('')];
}

/** Finds what templates use without an import. Registration is a program's doing, so every answer is a guess. */
export class Components {
  constructor(
    private readonly tree: SourceTree,
    private readonly packages: Packages,
  ) {}

  /** The only file of the package that a tag can be named after. */
  named(fromFile: string, tag: string): ModuleTarget {
    const folder = folderOf(fromFile);
    const byName = this.filesIn(
      this.packages.around(folder)[0]?.folder ?? this.tree.rootOf(folder) ?? folder,
    );
    const files = byName.get(plain(tag)) ?? byName.get(plain(tag.replace(/^Lazy/, ''))) ?? [];
    const exact = files.filter(({ rank }) => rank === 0);
    const [only, other] = exact.length > 0 ? exact : files;
    return (other ? undefined : fileTarget(only?.file, false)) ?? OUTSIDE;
  }

  /** The module beside a template that has its name. Where there is none, the template's names are guessed. */
  ownerOf(template: string): ModuleTarget {
    const beside = fileTarget(findFile(this.tree.sources, template.replace(/(\.ng)?\.html?$/, '')), false);
    const isAngular = this.packages.declared(folderOf(template), '@angular/core') !== undefined;
    return beside ?? (isAngular ? MISSING : OUTSIDE);
  }

  private readonly filesIn = memoize((home: string) =>
    groupBy(
      this.tree
        .filesBelow(home)
        .filter((file) => COMPONENT_FILE.test(file))
        .flatMap((file) => namesOf(relativeTo(home, file)).map((name, rank) => ({ name, rank, file }))),
      ({ name }) => name,
    ),
  );
}
