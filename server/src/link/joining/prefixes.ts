/** Composes the prefixes of routers that are mounted on each other, in any files. */
import type { LinkedMount, RouterKey } from '../../model/joins';
import type { IndexedFile } from '../../model/linked';
import { nearest } from './nearness';

export interface Prefix {
  path: string;
  namespace: string;
  /** The test file that mounts it so, if one does. */
  test?: IndexedFile;
}

type Mount = LinkedMount & { file: IndexedFile };

/** A router that is mounted in more ways than this keeps the first. */
const MOST_PREFIXES = 8;
const ROOT: readonly Prefix[] = [{ path: '', namespace: '' }];

export class Prefixes {
  private readonly mounts = new Map<RouterKey, Mount[]>();
  private readonly known = new Map<string, readonly Prefix[]>();

  constructor(files: readonly IndexedFile[]) {
    for (const file of files) {
      for (const mount of file.linked.joins?.mounts ?? [])
        this.mounts.set(mount.router, [...(this.mounts.get(mount.router) ?? []), { ...mount, file }]);
    }
  }

  /** `from` is the asking file: of the mounts of a router that files only agree on, those nearest to it hold. */
  of(router: RouterKey | null | undefined, from: IndexedFile): readonly Prefix[] {
    if (router == null || !this.mounts.has(router)) return ROOT;
    const key = `${router} ${from.path}`;
    const known = this.known.get(key);
    if (known) return known;
    // A router that is mounted inside itself gains nothing by it.
    this.known.set(key, []);
    const all = this.mounts.get(router) ?? [];
    const composed = this.compose(
      typeof router === 'string' ? nearest(all, from, (it) => it.file) : all,
      from,
    );
    this.known.set(key, composed);
    return composed;
  }

  private compose(all: readonly Mount[], from: IndexedFile): readonly Prefix[] {
    const own = all.find(({ how }) => how === 'own');
    const given = all.filter(({ how }) => how !== 'own' && how !== 'otherwise');
    const mounts = given.length > 0 ? given : all.filter(({ how }) => how === 'otherwise');
    const found = new Map<string, Prefix>();
    for (const { on, prefix, how, namespace, file } of mounts) {
      for (const outer of this.of(on, from)) {
        const path = `${outer.path}/${prefix}/${how === 'instead' ? '' : (own?.prefix ?? '')}`.replaceAll(
          /(?<![:/])\/{2,}/g,
          '/',
        );
        const test = outer.test ?? (file.role.test ? file : undefined);
        const composed = { path, namespace: outer.namespace + (namespace ?? own?.namespace ?? ''), test };
        if (found.size < MOST_PREFIXES)
          found.set(`${path} ${composed.namespace} ${test?.path ?? ''}`, composed);
      }
    }
    if (found.size > 0) return [...found.values()];
    return own ? [{ path: own.prefix, namespace: own.namespace ?? '' }] : ROOT;
  }
}
