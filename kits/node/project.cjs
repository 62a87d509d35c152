// The runner as the project has installed it, and as its test script calls it.
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');

const fromProject = createRequire(path.resolve('package.json'));

function fail(message) {
  console.error(`callscope: ${message}`);
  process.exit(2);
}

/** The runner's program. */
function installed(name, leastVersion) {
  let manifest;
  try {
    manifest = fromProject.resolve(`${name}/package.json`);
  } catch {
    fail(
      `${name} is not installed in ${process.cwd()}. Install the project's dependencies, or run \`npm install --save-dev ${name}\`.`,
    );
  }
  const { version, bin } = require(manifest);
  if (parseInt(version) < leastVersion)
    fail(`This needs ${name} ${leastVersion} or later, and ${version} is installed.`);
  return path.join(path.dirname(manifest), bin[name] ?? bin);
}

/** A script's simple commands, each as its words. */
function commandsIn(script) {
  const commands = [[]];
  for (const [word] of script.matchAll(/[&|;]+|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s&|;])+/g)) {
    if (/^[&|;]/.test(word)) commands.push([]);
    else commands.at(-1).push(word.replace(/'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/g, '$1$2$3'));
  }
  return commands;
}

/** The variables and arguments that `npm test` gives the runner, through any scripts that it runs. */
function testScript(name, script = 'test', seen = []) {
  const { scripts } = fs.existsSync('package.json') ? fromProject('./package.json') : {};
  for (const words of seen.includes(script) ? [] : commandsIn(scripts?.[script] ?? '')) {
    const at = words.findIndex((word) => new RegExp(`(?:^|/)_?${name}(?:\\.m?js)?$`).test(word));
    if (at < 0) {
      const inner = /^(?:npm|pnpm|yarn|bun)$/.test(words[0]) && words.slice(1).find((it) => scripts[it]);
      const found = inner && testScript(name, inner, [...seen, script]);
      if (found) return found;
      continue;
    }
    const before = words.slice(0, at);
    const expanded = (word) =>
      word.replace(/\$\{?(\w+)\}?/g, (_all, variable) => process.env[variable] ?? '');
    return {
      variables: Object.fromEntries(
        before.flatMap((it) => (/^\w+=/.test(it) ? [expanded(it).split(/=(.*)/s, 2)] : [])),
      ),
      nodeFlags: before.includes('node') ? before.slice(before.indexOf('node') + 1) : [],
      args: words
        .slice(at + 1)
        .filter((word) => !/^--watch(?:All)?$/.test(word))
        .map(expanded),
    };
  }
  return undefined;
}

module.exports = { fail, fromProject, installed, testScript };
