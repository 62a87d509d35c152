import assert from 'node:assert/strict';
import { checkCalls, checkDead, indexerOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';

const PROGRAM = { 'CMakeLists.txt': 'add_executable(app main.c)' };

describe('dead C and C++', () => {
  it("keeps a library's public headers, and doubts what else has external linkage", () =>
    checkDead({
      'include/lib.h': `
        int lib_open(void);
        class Store { public: void get(); private: void used(); void unused(); };`,
      'src/internal.h': 'int lib_spare(void);',
      'src/lib.cpp': `
        #include "lib.h"
        #include "internal.h"
        static int helper() { return 0; }
        static int forgotten() { return forgotten(); } // dead: certain
        namespace { int unnamed() { return 0; } } // dead: certain
        int lib_open(void) { return helper(); }
        int lib_spare(void) { return 0; } // dead: likely
        void Store::get() { used(); }
        void Store::used() {}
        void Store::unused() {} // dead: certain`,
    }));

  it('keeps what macros, attributes, variants and tables reach in a program', () =>
    checkDead({
      ...PROGRAM,
      'check.h': '#define CHECK(x) if (!(x)) on_failure()',
      'main.c': `
        #include "check.h"
        #define UNUSED_MACRO(x) only_in_macro(x) // dead: certain
        #define COMMAND(name) { #name, cmd_##name }
        typedef struct command_s { const char *name; void (*run)(void); } command;
        struct forgotten { int x; }; // dead: certain
        static void only_in_macro(int x) {} // dead: certain
        static void on_failure(void) {}
        static void cmd_help(void) {}
        static void release(int *held) {}
        __attribute__((constructor)) static void early(void) {}
        #ifdef _WIN32
        static void nap(void) {}
        #else
        static void nap(void) {}
        #endif
        static const command commands[] = { COMMAND(help) };
        void external(void) {} // dead: certain
        void plugin_start(void) {} // dead: likely
        int main(void) {
          int held __attribute__((cleanup(release))) = 0;
          CHECK(dlsym(0, "plugin_start"));
          nap();
        }`,
    }));

  it('doubts what an unread file could use', () =>
    checkDead({
      ...PROGRAM,
      'start.S': 'call from_assembly',
      'main.c': 'void from_assembly(void) {} // dead: likely\nstatic void own(void) {} // dead: certain',
      'table.c': 'static void listed(void) {} // dead: likely\n#include "table.inc"',
    }));

  it('keeps what the language, the standard library or an unseen declaration calls', () =>
    checkDead({
      ...PROGRAM,
      'main.cpp': `
        #define REPORT() report()
        struct Key {
          DECLARE_VISITOR
          ~Key() { close(); }
          bool operator<(const Key &) const { return true; }
          int *begin() { return nullptr; }
          void close() { REPORT(); }
          void spare() {} // dead: certain
         private:
          void report() {}
        };
        void Key::accept() {}
        class Buffer : public std::streambuf { int overflow(int) { return 0; } };
        namespace std { template <> struct hash<Key> { int operator()(const Key &) const { return 0; } }; }
        struct Unused { void run() {} }; // dead: certain
        int main() { Key key; Buffer buffer; }`,
    }));

  it('keeps what only another build, or a file joined to this one, would use', () =>
    checkDead({
      ...PROGRAM,
      'tests/part.c':
        'static int test_part(const char *url) { return 0; }\nstatic void spare(void) {} // dead: certain',
      'strong.c': 'void on_tick(void) {}',
      'main.cpp': `
        extern "C" void on_tick();
        __attribute__((weak)) void on_tick() {}
        static double blend(double x) { return x; }
        struct Owner {};
        template <class T> void visit(T) {}
        template <> void visit<char>(char) {}
        int main() {
        #ifndef OWN_MATH
          using vendor::blend;
        #endif
          on_tick();
          visit(sizeof(void (Owner::*)()));
          return blend(1);
        }`,
    }));

  it('finds the tests of GoogleTest, Catch2 and Unity', async () => {
    const { graph, liveness } = await checkCalls({
      'sum.c': 'int sum(void) { return 0; }',
      'CMakeLists.txt': 'add_executable(app sum.c)',
      'tests/a.cpp': `
        extern "C" int sum();
        class Table : public testing::Test { protected: void SetUp() override {} void fill() {} };
        TEST_F(Table, Grows) { fill(); } // -> Table.fill
        TEST(Table, Apart) { EXPECT_EQ(sum(), 0); } // -> sum
        TEST_CASE("adds up", "[sum]") { SECTION("twice") { REQUIRE(sum()); } } // -> sum`,
      'tests/b.c': `
        void setUp(void) {}
        void test_collected(void) {}
        static void listed(void) {}
        int main(void) { RUN_TEST(listed); }`,
    });
    assert.deepEqual(
      [...graph.symbols()].filter(({ kind }) => kind === 'test').map(({ name }) => name),
      ['Table.Grows', 'Table.Apart', 'adds up', 'test_collected', 'listed'],
    );
    assert.deepEqual(
      liveness.dead().map(({ symbol, tier }) => `${symbol.name} ${tier}`),
      ['sum test-only'],
    );
  });
});

describe('an incremental index of C and C++', () => {
  it('equals a fresh one as bodies move, definitions double and includes change', async () => {
    const root = folderWith({
      'api.h': 'int work(int);\nstruct Base { virtual void run(); };',
      'all.h': '#include "api.h"',
      'a.cpp': '#include "api.h"\nint work(int) { return 0; }\nvoid Base::run() {}',
      'b.cpp': '#include "api.h"\nstruct Heir : Base { void run(); };\nvoid Heir::run() {}',
      'main.cpp': '#include "all.h"\nint main(Base *base) {\nbase->run();\nreturn work(1);\n}',
    });
    const kept = indexerOf(root);
    await kept.update();
    const work = 'int work(int) { return 0; }';
    const steps = [
      [{ 'a.cpp': '#include "api.h"\nvoid Base::run() {}', 'c.cpp': work }, 'c.cpp#work'],
      [{ 'd.cpp': work }, 'c.cpp#work? d.cpp#work?'],
      [{ 'd.cpp': `static ${work}` }, 'c.cpp#work'],
      [{ 'all.h': '' }, 'c.cpp#work?'],
      [{ 'all.h': '#include "more/other.h"' }, 'c.cpp#work?'],
      [{ 'lib/more/other.h': '#include "api.h"' }, 'c.cpp#work'],
      [{ 'c.cpp': null }, 'api.h#work'],
      [
        { 'api.h': `int work(int);\nint work() { return 0; }\nstruct Base { void run(); };` },
        'api.h#work~01',
      ],
      [
        { 'a.cpp': null, 'api.h': `namespace n { ${work} }\nstruct Base { virtual void run(); };` },
        'api.h#work?',
      ],
      [{ 'all.h': '#include "api.h"\nusing namespace n;' }, 'api.h#work'],
    ] as const;
    for (const [files, expected] of steps) {
      writeFiles(root, files);
      const snapshot = await kept.update();
      const { targets } = snapshot.graph.callSitesIn('main.cpp').find(({ line }) => line === 4);
      const found = targets.map(({ symbol, certain }) => symbol.id + (certain ? '' : '?'));
      assert.equal(found.sort().join(' '), expected, JSON.stringify(files));
      assert.deepEqual(dumpOf(snapshot), dumpOf(await indexerOf(root).update()));
    }
  });
});
