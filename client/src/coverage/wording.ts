import type { Doubt, ObservedTest, Place, SelectedTest } from '../../../server/src/model/protocol';

type Test = ObservedTest | SelectedTest;

export function placeOfTest({ root, file, line = 1, column = 1 }: Test): Place | undefined {
  return file === undefined ? undefined : { root, file, line, column };
}

export function titleOfTest({ perFile, testId, qualifiedName, name }: Test): string {
  if (perFile) return `all of ${testId ?? name}`;
  return testId?.replace(/^.*?::/, '') ?? qualifiedName ?? name;
}

/** The doubts that mean that a test which should run may not. */
const GAPS = ['unlinked-files', 'unlinked-tests', 'no-test-found', 'no-command', 'no-tests'];

export function gapsIn(doubts: readonly Doubt[]): string {
  return doubts.flatMap(({ code, message }) => (GAPS.includes(code) ? message : [])).join(' ');
}
