// Asks rustc what each call means. Options: `cargo`, the arguments of `cargo check`, and `target`, its build folder.
// Tuple constructors and calls of values are no calls of functions in its dumps, and so are not judged.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { groupBy } from '../score';
import { bodiesIn, dumpCrates, headersIn } from './rust/dumps';
import { implementationOf, selected, split, typeOf } from './rust/types';

const texts = new Map();

function linesOf(file) {
  if (!texts.has(file)) texts.set(file, fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : []);
  return texts.get(file);
}

const declares = (line, name) => new RegExp(`^(?:(?!//).)*\\bfn\\s+(?:r#)?${name}\\b`).test(line);

/** The line that names a function. `derived` when a derive wrote it, and undefined when another macro named it. */
function placeOf({ definition, span }) {
  const lines = span ? linesOf(span.file) : [];
  if (!/^\w+$/.test(definition.name) || lines.length === 0) return undefined;
  const start = [...lines[span.startLine - 1]].slice(span.startColumn - 1).join('');
  if (span.startLine === span.endLine && /^(?:\w+::)*[A-Z]/.test(start)) return 'derived';
  // The body that an attribute macro makes has the attribute's place.
  const at = start.startsWith('#[')
    ? lines.findIndex((line, index) => index >= span.startLine - 1 && declares(line, '\\w+'))
    : lines.findLastIndex((line, index) => index < span.startLine && declares(line, '[\\w$]+'));
  return at >= 0 && declares(lines[at], definition.name) ? { file: span.file, line: at + 1 } : undefined;
}

/** A trait's method that has no body is not in the dumps. */
function requiredPlaceOf({ path: inner, name }, folder) {
  const trait = new RegExp(`^(?:(?!//).)*\\btrait\\s+${inner.split('::').at(-2)?.replace(/\W/g, '')}\\b`);
  const files = fs.readdirSync(folder, { recursive: true }).filter((it) => it.endsWith('.rs'));
  const places = files.flatMap((relative) => {
    const lines = linesOf(path.join(folder, relative));
    return lines.flatMap((line, from) => {
      const at = trait.test(line) ? lines.findIndex((it, index) => index >= from && declares(it, name)) : -1;
      return at >= 0 ? { file: path.join(folder, relative), line: at + 1 } : [];
    });
  });
  return places.length === 1 ? places[0] : undefined;
}

/** The callee's last name, unless the compiler made the call up, as for an operator or a loop. */
function siteOf(span) {
  const line = [...(linesOf(span.file)[span.endLine - 1] ?? '')];
  const [before, after] = [
    line.slice(0, span.endColumn - 1).join(''),
    line.slice(span.endColumn - 1).join(''),
  ];
  const written = /(?<![\w$])(?:r#)?(\w+)(?:::<[^()]*>)?$/.exec(before);
  if (!written || !/^(?:\(|::<)/.test(after)) return undefined;
  return { file: span.file, line: span.endLine, column: written.index + 1, name: written[1] };
}

async function readCrate(dump) {
  const [folder, home] = fs.readFileSync(`${dump}.where`, 'utf8').split('\n');
  const bodies = await bodiesIn(dump, folder);
  return { name: path.basename(dump).split('.')[0], home, bodies, headers: await headersIn(dump) };
}

function judgeOf(crates) {
  const own = new Set(crates.map(({ name }) => name));
  const used = crates.flatMap(({ bodies }) =>
    bodies.flatMap(({ calls }) => calls.map(({ callee }) => callee.crate)),
  );
  const outside = new Set(['std', 'core', 'alloc', ...used.filter((name) => !own.has(name))]);
  const isOutside = (typePath) => typePath.includes('::') && outside.has(typePath.split('::')[0]);
  const functions = crates.flatMap((crate) =>
    crate.bodies.map((body) => ({
      ...body.definition,
      owner: crate,
      place: placeOf(body),
      ...implementationOf(crate.headers.get(body.definition.index) ?? '', isOutside),
    })),
  );
  const byPath = groupBy(functions, (it) => `${it.crate}::${it.path}`);
  const byTrait = groupBy(functions, (it) => `${it.trait}::${it.name}`);
  const required = new Map();

  /** Undefined where the dumps cannot tell. */
  const only = (found) => {
    const places = new Map(found.map(({ place }) => [JSON.stringify(place), place]));
    const [place] = places.values();
    return places.size === 1 && place ? (place === 'derived' ? [] : [place]) : undefined;
  };
  // A test build numbers its `impl`s differently, so a crate's own dump goes first.
  const nearest = (found, crate) =>
    found.some((it) => it.owner === crate) ? found.filter((it) => it.owner === crate) : found;

  function declared(callee, crate) {
    const key = `${callee.crate}::${callee.path}`;
    const bodies = byPath.get(key)?.filter(({ owner }) => (owner === crate) === callee.isLocal);
    if (bodies?.length) return only(bodies);
    const home = callee.isLocal ? crate.home : crates.find(({ name }) => name === callee.crate)?.home;
    if (!home) return [];
    if (!required.has(home + key)) required.set(home + key, requiredPlaceOf(callee, home));
    return only([{ place: required.get(home + key) }]);
  }

  return ({ callee, args }, crate) => {
    if (/^ops::function::/.test(callee.path)) return undefined;
    const implementations = byTrait.get(callee.path.split('::').slice(-2).join('::'));
    const types = split(args, ',').flatMap((it) => (it.startsWith("'") ? [] : typeOf(it, isOutside)));
    if (!implementations || !types[0] || ['open', 'dyn'].includes(types[0].head))
      return declared(callee, crate);
    const { exact, named, blanket } = selected(implementations, types);
    // A path that starts with no crate's name is one in the calling crate.
    const inSight = exact.filter(
      ({ owner }) =>
        owner.name === crate.name ||
        new RegExp(`\\b${owner.name}::`).test(args) ||
        types[0].head.startsWith('outside'),
    );
    if (inSight.length > 0) return only(nearest(inSight, crate));
    const foreign = named.filter(
      ({ owner }) => owner.name !== crate.name || types[0].head.startsWith('outside'),
    );
    if (foreign.length > 0) return types[0].head.startsWith('outside') ? only(foreign) : undefined;
    // Whether a blanket `impl` applies depends on its bounds, unless the trait has no other.
    if (blanket.length > 0) return own.has(callee.crate) && only(implementations) ? only(blanket) : undefined;
    return declared(callee, crate);
  };
}

export async function calls(root, options = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-rustc-'));
  const crates = [];
  try {
    for (const dump of dumpCrates(root, folder, options)) crates.push(await readCrate(dump));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
  const top = fs.realpathSync(root);
  const relative = (it) => ({ ...it, file: path.relative(top, it.file).replaceAll(path.sep, '/') });
  const isInside = ({ file }) => !/^(?:\.\.|target\/)/.test(file);
  const targetsOf = judgeOf(crates);
  const found = new Map();
  for (const crate of crates) {
    for (const call of crate.bodies.flatMap((body) => body.calls)) {
      const site = call.span && isInside(relative(call.span)) && siteOf(call.span);
      const targets = site && targetsOf(call, crate)?.map(relative).filter(isInside);
      if (targets) found.set(JSON.stringify([site, targets]), { ...relative(site), targets });
    }
  }
  const spans = crates.flatMap(({ bodies }) => bodies.flatMap(({ span }) => (span ? relative(span) : [])));
  const version = execFileSync('rustc', ['--version'], { cwd: root, encoding: 'utf8' })
    .split(' ', 2)
    .join(' ');
  return {
    judge: `${version}: its typed tree, with the impl of a trait's method matched by the dumped types`,
    files: [...new Set(spans.filter(isInside).map(({ file }) => file))].sort(),
    calls: [...found.values()],
  };
}
