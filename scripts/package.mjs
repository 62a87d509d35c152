// Builds the extension and writes its .vsix.
import { runNode } from './support.mjs';
import { writeVsix } from './vsix.mjs';

if (!runNode(['scripts/build.mjs'])) process.exit(1);
console.log(writeVsix());
