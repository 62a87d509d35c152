import assert from 'node:assert/strict';
import { checkEdits } from '../support/edits';
import { checkCalls, checkDead, symbolIn } from '../support/engine';

const script = (code) => `#!/bin/bash\n${code}`;

describe('Bash calls', () => {
  it('tells functions from outside commands, wherever a command can stand', () =>
    checkCalls({
      'a.sh': script(`
        greet() { :; }
        function app::stop { :; }
        ls() { command ls; }
        greet world # -> greet
        A=1 app::stop >log # -> app::stop
        echo greet "greet"
        x="$(greet)" # -> greet
        echo \`greet\` <(greet) # -> greet, greet
        if ! greet; then time greet | cat; fi # -> greet, greet
        \\greet # -> greet
        exec greet
        other`),
      'b.sh': script('other() { :; }\ngreet'),
    }));

  it('follows the usual ways to name a file beside this one', () =>
    checkCalls({
      ...Object.fromEntries([...'abcdefg'].map((it) => [`lib/${it}.sh`, `${it}() { :; }`])),
      'other/lib/a.sh': 'a() { :; }',
      'bin/tool': script(`
        source "$(dirname "$0")/../lib/a.sh"
        . "\${BASH_SOURCE%/*}/../lib/b.sh"
        ROOT="$(cd -P -- "$(dirname "\${BASH_SOURCE[0]}")/.." >/dev/null && pwd)"
        readonly LIB=$ROOT/lib
        source "\${LIB}/c.sh"
        \\. "$(dirname "$(readlink -f "$0")")/../lib/d.sh"
        . lib/e.sh
        . "$SOMEWHERE/lib/f.sh"
        : "\${PLUGINS:=$ROOT}"
        for file in "$PLUGINS"/lib/*.sh; do . "$file"; done
        a # -> lib/a.sh#a
        b; c; d; e # -> b, c, d, e
        f # -> f?dispatch
        g # -> g?name`),
    }));

  it('gives a sourced file the functions of what sources it', () =>
    checkCalls({
      'lib.sh': `
        hook() { :; }
        run() {
          log # -> main.sh#log
          peer # -> peer
          hook # -> lib.sh#hook?dispatch, main.sh#hook?dispatch
        }`,
      'peer.sh': 'peer() { :; }',
      'main.sh': script('. ./lib.sh\n. ./peer.sh\nlog() { :; }\nhook() { :; }'),
      'unrelated.sh': script('log() { :; }'),
      'test/stub.sh': script('. ../main.sh\npeer_stub() { :; }'),
    }));

  it('doubts a function that only some programs have, or that stands in for a command', () =>
    checkCalls({
      'lib.sh': 'run() { log; } # -> log?dispatch',
      'one.sh': script('. ./lib.sh\nlog() { :; }'),
      'two.sh': script(`
        . ./lib.sh
        if ! command -v realpath; then realpath() { :; }; fi
        realpath . # -> realpath?dispatch`),
    }));

  it('calls a script that is run by its path, or found among the programs', () =>
    checkCalls({
      'tools/build.sh': script(':'),
      'libexec/app-help': script(':'),
      'run.sh': script(`
        ./tools/build.sh # -> tools/build.sh
        bash -e "$(dirname "$0")/tools/build.sh" # -> tools/build.sh
        exec env A=1 tools/build.sh # -> tools/build.sh
        app-help # -> libexec/app-help?dispatch
        /usr/bin/build.sh
        cat tools/build.sh`),
    }));

  it('follows traps, completions, computed names and functions as values', () =>
    checkCalls({
      'a.sh': script(`
        cleanup() { :; }
        _words() { :; }
        cmd_start() { :; }
        cmd_stop() { :; }
        fetch() { :; }
        retry() { shift; "$@"; } # -> fetch?flow
        trap cleanup EXIT # -> cleanup?convention
        trap 'rm -f x; cleanup' INT # -> cleanup?convention
        complete -o default -F _words tool # -> _words?convention
        "cmd_$1" # -> cmd_start?convention, cmd_stop?convention
        name="cmd_st\${2}"
        $name # -> cmd_start?convention, cmd_stop?convention
        eval "fetch $1" # -> fetch?convention
        eval "cmd_sto$1" # -> cmd_stop?convention
        retry 3 fetch # -> retry
        step=cleanup
        "$step" # -> cleanup?flow`),
      'b.sh': script('shared() { :; }\nexport -f shared\n./c.sh # -> c.sh'),
      'c.sh': script('shared # -> shared?name'),
    }));

  it('reads Bats tests', async () => {
    const snapshot = await checkCalls({
      'test/helper.bash': 'check() { :; }',
      'lib.sh': 'add() { :; }',
      'test/a.bats': `
        load helper
        setup() { . "$BATS_TEST_DIRNAME/../lib.sh"; }
        @test "adds {two} numbers" {
          run -0 add 1 2 # -> add
          check # -> check
        }`,
    });
    const { kind, line, column } = symbolIn(snapshot, 'adds {two} numbers');
    assert.deepEqual({ kind, line, column }, { kind: 'test', line: 3, column: 8 });
    assert.deepEqual(
      snapshot.liveness.dead().map(({ symbol, tier }) => `${symbol.name} ${tier}`),
      ['add test-only'],
    );
  });

  it('repairs what the grammar cannot read', () =>
    checkCalls({
      'a.sh': script(`
        f() { :; }
        cat > out <<<"$(f)" # -> f
        for i do f; done # -> f
        [ a = b -o \\( "$(f)" = ~ \\) ] # -> f
        x=\${x//\\'/\\&#39;}; echo "$(< "$x")"; f # -> f`),
    }));
});

describe('dead Bash code', () => {
  it('is certain only in a program that stands alone and names all that it runs', () =>
    checkDead({
      'plain.sh': script(`
        used() { :; }
        spare() { helper; } # dead: certain
        helper() { spare; } # dead: certain
        remote() { :; } # dead: likely
        passed() { :; }
        exported() { :; }
        export -f exported
        ssh host "cd /; remote"
        repeat 3 passed
        used`),
      'evals.sh': script('go() { eval "$CODE"; }\nspare() { :; } # dead: likely\ngo'),
      'completion.bash': '_git_sync() { :; }',
      'tasks.sh': script('build() { :; }\nclean() { :; }\n"$@"'),
      'library.sh': script('api() { :; } # dead: likely\necho loaded'),
      'both.sh': script('api() { :; } # dead: likely\ngo() { :; }\n[[ "${BASH_SOURCE[0]}" == "$0" ]] && go'),
      'loads.sh': script('. /etc/init.d/functions\nhook() { :; } # dead: likely\ngo() { :; }\ngo'),
    }));

  it('keeps the stand-ins of a test', () =>
    checkDead({
      'lib.sh': 'fetch() { :; }\nget() { fetch; }\nget',
      'test/a.sh': script('. ../lib.sh\nfetch() { :; }\nfetch() { false; }'),
    }));
});

describe('an incremental index of Bash', () => {
  it('equals a fresh one after each edit across files, and after a restart', () =>
    checkEdits(
      { 'main.sh': script('. ./lib.sh\nrun\ntool'), 'lib.sh': 'run() { log; }', 'log.sh': 'log() { :; }' },
      {
        'sourcing a sibling': { 'main.sh': script('. ./lib.sh\n. ./log.sh\nrun\ntool') },
        'adding a second program': { 'two.sh': script('. ./lib.sh') },
        'giving it the function': { 'two.sh': script('. ./lib.sh\nlog() { :; }') },
        'sourcing through a missing file': { 'two.sh': script('. ./middle.sh\nlog() { :; }') },
        'adding that file': { 'middle.sh': '. ./lib.sh' },
        'adding a program to the path': { 'bin/tool': script(':') },
        'deleting the sibling': { 'log.sh': null },
      },
    ));
});
