import fs from 'node:fs';
import path from 'node:path';
import { contentHash, decodeText } from '../../src/extract/text';

/** The names in `text` that follow `marker`. */
function marked(text, marker) {
  return text.split(/\r\n?|\n/).flatMap((row, line) =>
    [...row.matchAll(marker)].map((match) => ({
      name: match[2],
      label: match[1],
      line: line + 1,
      column: match.index + match[0].length - match[2].length + 1,
    })),
  );
}

function fileOf(root, name) {
  const bytes = fs.readFileSync(path.join(root, name));
  const text = decodeText(bytes);
  return {
    path: name,
    absolutePath: `${root}/${name}`,
    languageId: 'typescript',
    role: { generated: name.endsWith('.d.ts') },
    hash: contentHash(bytes),
    surface: contentHash(text.replaceAll(/^.*\/\/ body\n/gm, '')),
    ambient: text.includes('declare global'),
    imports: [...text.matchAll(/from '\.\/(\w+)'/g)].map((match) => `${match[1]}.ts`),
    sites: marked(text, /\/\*\?(\w*)\*\/(#?\w+)/g).map((site, index) => ({ ...site, site: index })),
    callables: marked(text, /\/\*=([\w.]+)\*\/(#?\w+)/g),
  };
}

/**
 * A snapshot of the sources directly in `root`, made from markers, so that a test does not depend on which calls
 * the linker leaves open. A comment `=id` before a name declares a callable, and `?label` marks an open site.
 * A line that ends in `// body` is not part of the surface.
 */
export function markedSnapshot(root) {
  const names = fs.readdirSync(root).filter((name) => /\.[jt]s$/.test(name));
  const files = new Map(names.map((name) => [name, fileOf(root, name)]));
  const manifest = path.join(root, 'package.json');
  const snapshot = {
    roots: [{ path: root, label: 'root' }],
    files,
    manifestStamp: fs.existsSync(manifest) ? fs.readFileSync(manifest, 'utf8') : '',
    fileAt: (absolutePath) => files.get(path.posix.relative(root, absolutePath)),
    openSitesIn: (name) => files.get(name).sites,
    declarationsStamp: (name) => files.get(name)?.surface,
    callablesDeclaredAt(name, line, column) {
      const found = files.get(name).callables.find((each) => each.line === line && each.column === column);
      return found ? [{ id: found.label, path: name }] : [];
    },
    /** Each answered site's label or name, with its answer in words. */
    said: {},
    withAnswers(answers) {
      const said = {};
      for (const [name, ofFile] of answers) {
        for (const [site, answer] of ofFile) {
          const words = answer.is === 'symbols' ? answer.ids.join(' ') : answer.is;
          const { label, name: callee } = files.get(name).sites[site];
          said[label || callee] = answer.alsoOutside ? `${words} and outside` : words;
        }
      }
      return { ...snapshot, said };
    },
  };
  return snapshot;
}
