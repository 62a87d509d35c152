import path from 'node:path';

// Tests load the source directly, but workers, grammars and servers come from the build.
process.env.CALLSCOPE_DIST ??= path.resolve(__dirname, '../../../dist');
