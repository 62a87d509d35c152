// Has rustc dump each crate of a workspace, and reads the dumps. Their formats are those of Rust 1.95.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';

// Cargo runs it in place of rustc for the workspace's own crates, once for each target.
const WRAPPER = `#!/bin/sh
export RUSTC_BOOTSTRAP=1
if [ -n "$CARGO_MANIFEST_DIR" ] && [ -n "$CARGO_CRATE_NAME" ]; then
  dump="$DUMPS/$CARGO_CRATE_NAME.$$"
  printf '%s\\n%s\\n' "$PWD" "$CARGO_MANIFEST_DIR" > "$dump.where"
  for form in thir-flat mir-cfg; do
    "$@" -Zunpretty=$form -Ztrim-diagnostic-paths=no > "$dump.$form" 2> /dev/null
  done
fi
exec "$@"
`;

/** Checks the project, which runs its build scripts and macros. Gives each dump's path without its ending. */
export function dumpCrates(
  root,
  folder,
  { cargo = '--workspace --all-targets', target = path.join(folder, 'target') },
) {
  const wrapper = path.join(folder, 'wrapper');
  fs.writeFileSync(wrapper, WRAPPER, { mode: 0o755 });
  execFileSync('cargo', ['check', '--quiet', '--ignore-rust-version', ...cargo.split(' ')], {
    cwd: root,
    stdio: ['ignore', 'ignore', 'inherit'],
    env: {
      ...process.env,
      DUMPS: folder,
      RUSTC_WORKSPACE_WRAPPER: wrapper,
      CARGO_TARGET_DIR: target,
      CARGO_INCREMENTAL: '0',
    },
  });
  return fs
    .readdirSync(folder)
    .flatMap((name) => (name.endsWith('.where') ? path.join(folder, name.slice(0, -6)) : []));
}

const linesOf = (file) => readline.createInterface({ input: fs.createReadStream(file), crlfDelay: Infinity });

export function definitionIn(text) {
  const [, crateNumber, index, crate, inner] = /DefId\((\d+):(\d+) ~ (\w+)\[\w+\]::(.*?)\)/.exec(text) ?? [];
  return (
    crate && {
      isLocal: crateNumber === '0',
      index,
      crate,
      path: inner,
      name: inner.split('::').at(-1).replace(/^r#/, ''),
    }
  );
}

function spanIn(line, folder) {
  const [, file, ...numbers] = /span: (.*):(\d+):(\d+): (\d+):(\d+) /.exec(line) ?? [];
  const [startLine, startColumn, endLine, endColumn] = numbers.map(Number);
  return file && { file: path.resolve(folder, file), startLine, startColumn, endLine, endColumn };
}

/** Each body in a typed tree, with its span and the calls in it whose callee is a named function. */
export async function bodiesIn(dump, folder) {
  const bodies = [];
  let [body, spans, call] = [undefined, [], undefined];
  for await (const line of linesOf(`${dump}.thir-flat`)) {
    if (line.startsWith('DefId(')) {
      bodies.push((body = { definition: definitionIn(line), calls: [] }));
      spans = [];
    } else if (call !== undefined) {
      call += line.trim();
      if (!line.startsWith('                from_hir_call')) continue;
      const [, callee, args, at] = /^ty: FnDef\((DefId\(.*?\)),\[(.*)\],\),fun: e(\d+),/.exec(call) ?? [];
      if (callee && line.includes('true'))
        body.calls.push({ callee: definitionIn(callee), args, span: spanIn(spans[at], folder) });
      call = undefined;
    } else if (line === '            kind: Call {') {
      call = '';
    } else if (line === '    exprs: [') {
      spans = [];
    } else if (line.startsWith('            span: ')) {
      spans.push(line);
    } else if (line.startsWith('    stmts: ')) {
      body.span = spanIn(spans.at(-1) ?? '', folder);
    }
  }
  return bodies;
}

const ENTITIES = { lt: '<', gt: '>', amp: '&', quot: '"' };

/** By a function's index in its crate, its header. Only here does a method of an `impl` show its trait and type. */
export async function headersIn(dump) {
  const headers = new Map();
  let index;
  for await (const line of linesOf(`${dump}.mir-cfg`)) {
    index = /^(?:subgraph cluster_|digraph )Mir_0_(\d+) /.exec(line)?.[1] ?? index;
    if (line.startsWith('    label=<fn '))
      headers.set(
        index,
        line.slice(14, line.indexOf('<br')).replaceAll(/&(\w+);/g, (all, name) => ENTITIES[name] ?? all),
      );
  }
  return headers;
}
