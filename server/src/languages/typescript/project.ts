import { posix } from 'node:path';
import type { Project, ProjectHost } from '../../model/language';

export function openProject(host: ProjectHost): Project {
  return {
    resolve(fromFile, specifier) {
      if (!specifier.startsWith('.')) return { is: 'outside' };
      const stem = posix.join(posix.dirname(fromFile), specifier).replace(/\.js$/, '');
      const path = ['', '.ts', '.tsx', '.js', '/index.ts', '/index.js']
        .map((end) => stem + end)
        .find((file) => host.sources.has(file));
      return path ? { is: 'file', path, sure: true } : { is: 'missing' };
    },
    roleOf: (file) => ({
      test: /\.(test|spec)\./.test(file),
      generated: file.endsWith('.d.ts'),
      kind: 'library',
      privateModule: false,
    }),
    entryPoints: () => [],
  };
}
