import assert from 'node:assert/strict';
import { checkCalls, snapshotOf, symbolIn } from '../support/engine';

describe('C linkage and includes', () => {
  it('makes a prototype one symbol with its body, and keeps statics in their file', async () => {
    const snapshot = await checkCalls({
      'include/lib/area.h': 'int area(int);\nint installed(void);',
      'src/area.c': `
        #include "lib/area.h"
        static int side(void);
        int area(int scale) { return side() * scale; } // -> src/area.c#side
        static int side(void) { return 2; }`,
      'src/main.c': `
        #include <lib/area.h>
        #include <stdio.h>
        static int side(void) { return 3; }
        int main(void) {
          area(side()); // -> area, src/main.c#side
          puts("area(1)"); /* area(2) */
          return installed(); // -> installed
        }`,
    });
    assert.equal(symbolIn(snapshot, 'area').path, 'src/area.c');
    assert.equal(symbolIn(snapshot, 'installed').id, 'include/lib/area.h#installed');
  });

  it('sees the statics of an included source file, and a fragment those of its includer', () =>
    checkCalls({
      'parser.c': 'static int skip(void) { return 0; }',
      'fragment.h': 'static int step(void) { return count(); } // -> count?dispatch',
      'other.c': 'int other(void) { return skip(); }',
      'check.c': `
        #include "parser.c"
        static int count(void) { return skip(); } // -> skip
        #include "fragment.h"`,
    }));

  it("finds the body of a header's static prototype in the files that include it", () =>
    checkCalls({
      'runner.h':
        'static void run(void);\nint main(void) { run(); } // -> a.c#run?dispatch, b.c#run?dispatch',
      'a.c': '#include "runner.h"\nstatic void run(void) {}',
      'b.c': '#include "runner.h"\nstatic void run(void) {}',
      'c.c': 'static void run(void) {}',
    }));

  it('doubts a name that several programs define, except inside one of them', () =>
    checkCalls({
      'hooks.h': 'void on_start(void);',
      'runner.c': `
        #include "hooks.h"
        void run(void) { on_start(); } // -> a.c#on_start?dispatch, b.c#on_start?dispatch`,
      'a.c': `
        #include "hooks.h"
        void on_start(void) {}
        void again(void) { on_start(); } // -> a.c#on_start`,
      'b.c': 'void on_start(void) {}',
    }));

  it('prefers the definition for the platform that a path names', () =>
    checkCalls({
      'clock.h': 'long now(void);',
      'unix/clock.c': 'long now(void) { return 1; }',
      'win/clock.c': 'long now(void) { return 2; }',
      'unix/loop.c': '#include "../clock.h"\nvoid tick(void) { now(); } // -> unix/clock.c#now',
      'timer.c':
        '#include "clock.h"\nvoid due(void) { now(); } // -> unix/clock.c#now?dispatch, win/clock.c#now?dispatch',
    }));

  it('doubts a definition that stands in for a system function, or that only some builds have', () =>
    checkCalls({
      'compat.h': `
        char *strdup(const char *);
        #ifndef HAVE_FROBNICATE
        int frobnicate(void);
        #endif
        int pack(void);`,
      'compat.c': `
        char *strdup(const char *text) { return 0; }
        int frobnicate(void) { return 0; }
        int pack(void) { return 0; }`,
      'main.c': `
        #include "compat.h"
        #ifdef ALONE
        static int pack(void) { return 1; }
        #endif
        int main(void) {
          strdup(""); // -> strdup?dispatch
          frobnicate(); // -> frobnicate?dispatch
          return pack(); // -> compat.c#pack?dispatch, main.c#pack?dispatch
        }`,
    }));

  it('calls C from C++ through extern "C", and back', () =>
    checkCalls({
      'api.h': `
        #ifdef __cplusplus
        extern "C" {
        #endif
        int in_c(const char *);
        int in_cpp(void);
        #ifdef __cplusplus
        }
        #endif`,
      'a.c': '#include "api.h"\nint in_c(const char *text) { return in_cpp(); } // -> in_cpp',
      'b.cpp': '#include "api.h"\nnamespace b { extern "C" int in_cpp() { return in_c(""); } } // -> in_c',
    }));

  it('lets a local hide a function only after its declaration, and keeps tags apart', () =>
    checkCalls({
      'a.c': `
        struct list { int (*size)(void); };
        int list(void) { return 0; }
        int try(int new) { return new; }
        int old(a, b) struct list *a; int b; { return try(b); } // -> try
        void f(void) {
          list(); // -> a.c#list~2
          int (*list)(void) = 0;
          list();
        }`,
    }));
});

describe('the C preprocessor', () => {
  it('keeps every branch of #if, even those that cut a statement, but not #if 0', () =>
    checkCalls({
      'a.c': `
        int one(void) { return 1; }
        int two(void) { return 2; }
        #ifdef FAST
        int pick(void) { return one(); } // -> one
        #else
        int pick(void) { return two(); } // -> two
        #endif
        #if 0
        int pick(void) { don't one(); }
        #endif
        int main(void) {
        #if A
          if (one()) { // -> one
        #else
          if (two()) { // -> two
        #endif
            return
        #if B
              one() // -> one
        #else
              pick() // -> a.c#pick?dispatch, a.c#pick~2?dispatch
        #endif
            ;
          }
        }`,
    }));

  it('reads macros as symbols, with the calls in their bodies and arguments', async () => {
    const snapshot = await checkCalls({
      'log.h': `
        void write_log(int, ...);
        #define LOG(level, ...) do { if (level) write_log(level, __VA_ARGS__); } while (0) // -> write_log
        #define old_log write_log
        #define CAST(type, value) ((type)(value))
        #define EACH(item, list) for (item = list; item; item++)`,
      'main.c': `
        #include "log.h"
        int *first(void) { return 0; }
        void write_log(int level, ...) {}
        int main(void) {
          LOG(1, first()) // -> LOG, first
          old_log(2); // -> write_log
          int *at = CAST(unsigned int *, first()); // -> CAST, first
          EACH(at, first()) { // -> EACH, first
            write_log(*at); // -> write_log
          }
        }`,
    });
    const callers = snapshot.graph.edgesTo(symbolIn(snapshot, 'first')).map(({ from }) => from.name);
    assert.deepEqual([...new Set(callers)], ['main']);
  });

  it('tells the passing definitions of a list macro apart', () =>
    checkCalls({
      'a.c': `
        #define X(name) int name;
        X(a) X(b) // -> a.c#X, a.c#X
        #undef X
        #define X(name) name = 0;
        void reset(void) { X(a) } // -> a.c#X~2
        #undef X`,
    }));

  it('takes a pasted name for any function with its fixed part', () =>
    checkCalls({
      'a.c': `
        static void cmd_open(void) {}
        static void disk_init(void) {}
        static void unrelated(void) {}
        #define RUN(name) cmd_##name() // -> cmd_open?convention
        #define START(part) part##_init() // -> disk_init?convention
        #define WIDE(text) u##text`,
    }));

  it('looks through a macro that only renames a function', () =>
    checkCalls({
      'z.h': '#ifdef PREFIX\n#define inflate z_inflate\n#endif\nint inflate(void);',
      'z.c': '#include "z.h"\nint inflate(void) { return inflate(); } // -> z.c#inflate',
    }));

  it('loses no definition to the macros in its head', async () => {
    const snapshot = await snapshotOf({
      'a.c': `
        PUBLIC(const char *) wrapped(int x) { return 0; }
        API int CDECL plain(char * RESTRICT text, int flag UNUSED) { return (int)(struct s FAR *)text; }
        LUA_API lua_Number (parenthesized) (lua_State *L) { return 0; }
        static ALWAYS_INLINE Thing *marked(void) __attribute__((pure)) NOTHROW { return 0; }
        DECLARE_LIST(a)
        DECLARE_LIST(b)
        EXPORT(int whole(int x)) { return x; }
        int ZEXPORT old OF((int x)) { return x; }
        int NAME(open)(int flags) { return flags; }
        struct PACKED header { COMMON_FIELDS int size ALIGNED(4); MORE_FIELDS };
        enum color { COLORS(AS_ENUM) red DEPRECATED, green };
        END_DECLS`,
    });
    assert.deepEqual(snapshot.files.get('a.c').errorLines, []);
    assert.deepEqual(
      [...snapshot.graph.symbols()].slice(1).map(({ qualifiedName, line }) => `${line} ${qualifiedName}`),
      [
        ...['1 wrapped', '2 plain', '3 parenthesized', '4 marked', '7 whole', '8 old', '9 NAME(open)'],
        ...['10 header', '10 header.size', '11 color', '11 color.red', '11 color.green'],
      ],
    );
  });

  it('says which lines it could not parse, and still reads the calls around them', async () => {
    const snapshot = await snapshotOf({
      'a.c': 'int f(void) { return 0; }\nint g(void) { f() + ; return f(); }',
    });
    assert.deepEqual(snapshot.files.get('a.c').errorLines, [2]);
    assert.equal(snapshot.graph.edgesTo(symbolIn(snapshot, 'f')).length, 2);
  });
});

describe('C function pointers', () => {
  it('follows positional, designated and assigned fields, each to its own functions', () =>
    checkCalls({
      'ops.h': `
        typedef int (*op)(void);
        typedef struct ops ops_t;
        struct ops { const char *name; op open; int flags; op close; };`,
      'use.c': `
        #include "ops.h"
        void use(const ops_t *ops, struct ops all[]) {
          ops->open(); // -> ops.open, a_open?flow, b_open?flow
          (*all[1].close)(); // -> ops.close, a_close?flow, b_close?flow, c_close?flow
        }`,
      'drivers.c': `
        #include "ops.h"
        static int a_open(void) { return 0; }
        static int a_close(void) { return 0; }
        static int b_open(void) { return 0; }
        static int b_close(void) { return 0; }
        static int c_close(void) { return 0; }
        const ops_t table[] = { { "a", a_open, 0, &a_close }, { .close = b_close, .open = (op)b_open } };
        void install(ops_t *ops) { ops->close = c_close; }`,
    }));

  it('follows arrays, globals, locals, arguments and results', () =>
    checkCalls({
      'hook.h': 'extern void (*hook)(void);\nvoid each(void (*visit)(void));',
      'hook.c': `
        #include "hook.h"
        void (*hook)(void);
        void each(void (*visit)(void)) {
          visit(); // -> passed?flow
          hook(); // -> stored?flow
        }`,
      'main.c': `
        #include "hook.h"
        typedef void step(void);
        static void passed(void) {}
        static void stored(void) {}
        static void listed(void) {}
        static void returned(void) {}
        static void (*const steps[])(void) = { listed, 0 };
        static step *choose(void) { return returned; }
        int main(void) {
          hook = stored;
          each(passed); // -> each
          steps[0](); // -> listed?flow
          step *next = choose(); // -> choose
          next(); // -> returned?flow
        }`,
    }));
});
