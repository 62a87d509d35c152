import type { ModuleTarget } from '../../model/language';
import { sureIf } from '../common/targets';
import { isDeclaration } from './files';
import { bestTarget } from './locator';
import type { Branch } from './package-maps';

/** What is known of how a file loads modules. */
export interface Loader {
  requires: boolean;
  customConditions: readonly string[];
}

const SOURCE_CONDITION = /(^|[-_/:@])(source|src|ts|typescript)$/;

/**
 * Picks among the branches of an `exports` or `imports` map. The choice is unsure when a condition that depends on
 * where the code runs, such as `browser`, could lead to another file.
 */
export function chooseBranch(
  branches: readonly Branch[],
  { requires, customConditions }: Loader,
  locate: (target: string) => ModuleTarget | undefined,
): ModuleTarget | undefined {
  const [own, other] = requires ? ['require', 'import'] : ['import', 'require'];
  const holds = (condition: string) =>
    [own, 'default', 'types', ...customConditions].includes(condition) || SOURCE_CONDITION.test(condition);
  // `import` syntax may be compiled to `require`, so the other style is a last resort.
  const ordered = [
    ...branches.filter(({ conditions }) => !conditions.includes(other)),
    ...branches.filter(({ conditions }) => conditions.includes(other)),
  ];

  const possible: ModuleTarget[] = [];
  let chosen: ModuleTarget | undefined;
  let hasUntracedBranch = false;
  for (const { target, conditions } of ordered) {
    const applies = conditions.every(holds);
    if (applies && target === null) break;
    if (conditions.includes(other) && possible.some(isImplementation)) break;
    const found = target === null ? undefined : locate(target);
    if (!found) {
      hasUntracedBranch ||= applies && !conditions.includes('types');
      continue;
    }
    possible.push(found);
    if (applies && (found.is !== 'file' || (found.sure && isImplementation(found)))) {
      chosen = found;
      break;
    }
  }

  const files = possible.filter((found) => found.is === 'file');
  const best = chosen?.is === 'file' ? chosen : bestTarget(files);
  if (!best) return possible[0];
  const isRival = (found: ModuleTarget) =>
    found.is !== 'file' || (found.sure && isImplementation(found) && found.path !== best.path);
  return sureIf(!possible.some(isRival) && (chosen !== undefined || !hasUntracedBranch), best);
}

const isImplementation = (target: ModuleTarget): boolean =>
  target.is === 'file' && !isDeclaration(target.path);
