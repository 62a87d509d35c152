/** What a file's name says about the builds that it is part of. */
import { baseName, folderOf } from '../common/paths';
import { words } from '../common/words';

// As in `internal/syslist` of the Go distribution.
const SYSTEMS = words(`
  aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos
`);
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

/** Whether some build of the first file may include the second. `//go:build` lines are not weighed. */
export function builtTogether(path: string, other: string): boolean {
  if (path === other) return true;
  const name = baseName(other);
  if (isTestFile(other) && !(isTestFile(path) && folderOf(path) === folderOf(other))) return false;
  if (!name.includes('_')) return !isPassedOver(name);
  const [own, theirs] = [SUFFIXES.exec(baseName(path)), SUFFIXES.exec(name)];
  return !isPassedOver(name) && agree(own?.[1], theirs?.[1]) && agree(own?.[2], theirs?.[2]);
}
