import { posix } from 'node:path';
import type { ModuleTarget, Project, ProjectHost } from '../../model/language';

export function openProject(host: ProjectHost): Project {
  const moduleAt = (stem: string): ModuleTarget | undefined => {
    const path = [`${stem}/__init__.py`, `${stem}.py`].find((file) => host.sources.has(file));
    return path ? { is: 'file', path, sure: true } : undefined;
  };
  return {
    resolve(fromFile, specifier) {
      const name = specifier.replace(/^\.+/, '');
      const dots = specifier.length - name.length;
      const bases = dots ? [posix.join(fromFile, '../'.repeat(dots))] : host.roots;
      const found = bases.map((base) => moduleAt(posix.join(base, ...name.split('.'), '.'))).find(Boolean);
      return found ?? { is: dots ? 'missing' : 'outside' };
    },
    submodule: (packagePath, name) => moduleAt(`${packagePath.replace(/\/__init__\.py$/, '')}/${name}`),
    roleOf: (file) => ({
      test: /\/test_[^/]*$/.test(file),
      generated: file.endsWith('.pyi'),
      kind: 'library',
      privateModule: false,
    }),
    entryPoints: () => [],
  };
}
