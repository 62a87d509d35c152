// Tests often copy the environment once, as their file loads. Their children would then report for that moment.
const childProcess = require('node:child_process');
const { syncBuiltinESMExports } = require('node:module');

const NAME = 'NODE_V8_COVERAGE';

/** Gives each child that would report below `folder` the folder of the moment at which it starts. */
function watchChildren(folder, current) {
  const { prototype } = childProcess.ChildProcess;
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const at = options?.envPairs?.findIndex((pair) => pair.startsWith(`${NAME}=${folder}`)) ?? -1;
    if (at >= 0) options.envPairs[at] = `${NAME}=${current()}`;
    return spawn.call(this, options);
  };
  const renewed = (arg) =>
    arg?.env?.[NAME]?.startsWith?.(folder) ? { ...arg, env: { ...arg.env, [NAME]: current() } } : arg;
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    const original = childProcess[name];
    childProcess[name] = (...args) => original(...args.map(renewed));
  }
  syncBuiltinESMExports();
}

module.exports = { watchChildren };
