/** What a Ruby project's own tests were seen to run at each call. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { newFolder } from '../../processes';
import { groupBy } from '../score';

const placeOf = ([file, line]) => ({ file, line });

function trace(root, ruby, tests, preload) {
  const output = path.join(newFolder(), 'trace.json');
  const files = fs.readdirSync(root, { recursive: true }).map(String);
  const isTest = picomatch(tests);
  const loadPath = ['lib', 'test', 'spec', '.'].map((folder) => `-I${path.join(root, folder)}`);
  const script = path.join(__dirname, 'ruby', 'tracer.rb');
  const chosen = [...preload.split(' ').filter(Boolean), ...files.filter((file) => isTest(file)).sort()];
  spawnSync(ruby, ['-W0', ...loadPath, script, root, output, ...chosen], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
  if (!fs.existsSync(output)) throw new Error(`${ruby} could not run ${tests} in ${root}.`);
  return {
    files: files.filter((file) => file.endsWith('.rb')),
    ...JSON.parse(fs.readFileSync(output, 'utf8')),
  };
}

/** A trace gives no columns, so a call is judged only where its line has the name once. */
function isWrittenOnce(text, name) {
  if (!/^\w/.test(name) || /^\s*(?:def|alias|alias_method|attr_\w+)\b/.test(text)) return false;
  const word = name.replace(/=$/, '').replace(/\?$/, '\\?');
  return text.match(new RegExp(`(?<![\\w@$])${word}(?![\\w?!])`, 'g'))?.length === 1;
}

/**
 * A target is right if it ran, or is overridden by what ran. Options: `tests`, a glob of the files to run; `preload`,
 * files to load first; `ruby`, the interpreter; `strict`, to hold a target to every receiver that the call had.
 */
export function calls(
  root,
  { tests = 'test/**/{test_*,*_test,spec_*}.rb', preload = '', ruby = 'ruby', strict = '' } = {},
) {
  const traced = trace(root, ruby, tests, preload);
  const texts = new Map(
    traced.files.map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8').split('\n')]),
  );
  // An attribute is placed at its macro, which may go on for several lines.
  const named = (name) => (place) => {
    const lines = texts.get(place[0])?.slice(place[1] - 1) ?? [];
    const symbol = new RegExp(`:${name.replace(/\W$/, '')}\\b`);
    const below = /^\s*attr_/.test(lines[0] ?? '') ? lines.findIndex((it) => symbol.test(it)) : 0;
    return placeOf([place[0], place[1] + Math.max(0, below)]);
  };
  const sites = [...groupBy(traced.calls, ({ site, name }) => `${site} ${name}`).values()].flatMap((seen) => {
    const { file, line } = placeOf(seen[0].site);
    const { name } = seen[0];
    if (!isWrittenOnce(texts.get(file)?.[line - 1] ?? '', name) || seen.some(({ hidden }) => hidden))
      return [];
    const holds = (place) =>
      !strict || seen.every(({ declared }) => declared.some((it) => `${it}` === `${place}`));
    const targets = seen.flatMap(({ declared }) => declared.filter(holds)).map(named(name));
    return {
      file,
      line,
      column: 0,
      name,
      targets,
      mayRun: strict ? undefined : seen.flatMap(({ ran }) => ran.map(named(name))),
    };
  });
  return { judge: 'a traced test run', files: traced.files, calls: sites, ran: traced.ran.map(placeOf) };
}
