// Loaded before the CLI. Kills it at one step of writing the cache: KILL_AT_STEP counts them from 1.
const fs = require('node:fs/promises');

const { writeFile, rename } = fs;
let step = 0;

function mayDie() {
  if (++step === Number(process.env.KILL_AT_STEP)) process.kill(process.pid, 'SIGKILL');
}

fs.writeFile = async (file, bytes) => {
  await writeFile(file, bytes.subarray(0, bytes.length / 2));
  mayDie();
  await writeFile(file, bytes);
  mayDie();
};

fs.rename = async (from, to) => {
  await rename(from, to);
  mayDie();
};
