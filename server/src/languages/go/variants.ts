/** What a file's name and its `//go:build` line say about the builds that it is part of. */
import { memoize, unique } from '../../common/collections';
import { baseName, folderOf } from '../common/paths';
import { words } from '../common/words';
import { parseConstraint, tagsIn } from './constraints';

// As in `internal/syslist` of the Go distribution.
const SYSTEMS = words(`
  aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos
`);
const NOT_UNIX = words('js nacl plan9 wasip1 windows zos');
const PROCESSORS = words(`
  386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le ppc ppc64
  ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm
`);
/** A build for the first also takes the files of the second. */
const ALSO: Readonly<Record<string, string>> = { android: 'linux', illumos: 'solaris', ios: 'darwin' };

const SUFFIXES = new RegExp(`(?:_(${SYSTEMS.join('|')}))?(?:_(${PROCESSORS.join('|')}))?(?:_test)?\\.go$`);

export const isTestFile = (path: string): boolean => path.endsWith('_test.go');

/** The go command passes over files and folders with such names. */
export const isPassedOver = (name: string): boolean => name.startsWith('_') || name.startsWith('.');

const agree = (a: string | undefined, b: string | undefined): boolean =>
  !a || !b || a === b || ALSO[a] === b || ALSO[b] === a;

/** Whether, going by their names, some build of the first file may include the second. */
export function builtTogether(path: string, other: string): boolean {
  if (path === other) return true;
  const name = baseName(other);
  if (isTestFile(other) && !(isTestFile(path) && folderOf(path) === folderOf(other))) return false;
  if (!name.includes('_')) return !isPassedOver(name);
  const [own, theirs] = [SUFFIXES.exec(baseName(path)), SUFFIXES.exec(name)];
  return !isPassedOver(name) && agree(own?.[1], theirs?.[1]) && agree(own?.[2], theirs?.[2]);
}

/** Past these limits, the files are taken to be built together. */
const MAX_FREE_TAGS = 6;
const MAX_LENGTH = 2000;

const canHold = memoize((text: string): boolean => {
  const constraint = text.length <= MAX_LENGTH ? parseConstraint(text) : undefined;
  const tags = unique(tagsIn(text));
  const free = tags.filter((tag) => tag !== 'unix' && !SYSTEMS.includes(tag) && !PROCESSORS.includes(tag));
  if (!constraint || free.length > MAX_FREE_TAGS) return true;
  for (const system of SYSTEMS) {
    for (const processor of ['', ...tags.filter((tag) => PROCESSORS.includes(tag))]) {
      const implied = [system, ALSO[system], processor, NOT_UNIX.includes(system) ? '' : 'unix'];
      for (let chosen = 0; chosen < 2 ** free.length; chosen++) {
        const set = [...implied, ...free.filter((_, at) => chosen & (1 << at))];
        if (constraint((tag) => set.includes(tag))) return true;
      }
    }
  }
  return false;
});

interface Conditional {
  path: string;
  condition?: string;
}

function conditionsOf({ path, condition }: Conditional): string[] {
  const [, system, processor] = SUFFIXES.exec(baseName(path)) ?? [];
  return [system, processor, condition].flatMap((it) => (it ? `(${it})` : []));
}

/** Whether some choice of system, processor and tags builds both files. */
export function buildsWith(file: Conditional, other: Conditional): boolean {
  const own = conditionsOf(file);
  return own.length === 0 || canHold([...own, ...conditionsOf(other)].join(' && '));
}
