import assert from 'node:assert/strict';
import { checkCalls, snapshotOf } from '../support/engine';

describe('C++ names', () => {
  it('looks through namespaces, aliases, directives and declarations', () =>
    checkCalls({
      'lib.h': `
        namespace app { namespace net { int send_all(); } inline namespace v2 { int version(); } int shared(); }
        namespace other { int shared(); int only(); }
        namespace wide = app::net;`,
      'lib.cpp': `
        #include "lib.h"
        int app::net::send_all() { return version(); } // -> version
        namespace app { inline namespace v2 { int version() { return 2; } } int shared() { return 0; } }`,
      'other.cpp':
        'namespace other { int shared() { return 1; } int only() { return shared(); } } // -> other.cpp#shared',
      'main.cpp': `
        #include "lib.h"
        using namespace app;
        using other::only;
        namespace { int hidden() { return 0; } }
        int main(int net, char **) {
          shared(); // -> lib.cpp#shared
          other::shared(); // -> other.cpp#shared
          wide::send_all() + net::send_all(); // -> send_all, send_all
          app::v2::version(); // -> version
          return only() + ::hidden(); // -> only, hidden
        }`,
      'apart.cpp': 'int apart() { return hidden(); }',
    }));

  it('finds a function beside the type of its argument', () =>
    checkCalls({
      'a.cpp': `
        namespace geo { struct Point; struct Point { int x; }; int norm(const Point &) { return 0; } }
        namespace text { int norm(const char *) { return 0; } }
        int f(const geo::Point &point) { return norm(point); } // -> a.cpp#norm`,
    }));

  it('reads as calls what the grammar takes for declarations', () =>
    checkCalls({
      'a.cpp': `
        int &slot(int) { static int value; return value; }
        struct Archive { void save(int &) {} };
        void f(int at, Archive &archive) {
          slot(at) = slot(1); // -> slot, slot
          ::slot(at) = 0; // -> slot
          archive & slot(at); // -> slot
          archive.save(at); // -> Archive.save
        }`,
    }));

  it('doubts what a macro put in a namespace', () =>
    checkCalls({
      'a.hpp': 'LIB_BEGIN_NAMESPACE\ninline int format() { return 0; }\nLIB_END_NAMESPACE',
      'a.cpp': '#include "a.hpp"\nint f() { return lib::format(); } // -> format?dispatch',
    }));

  it('parses the valid code that its grammar rejects', () =>
    checkCalls({
      'a.cpp': `
        struct Lock { Lock(int) {} int operator[](int) { return 0; } };
        int size(Lock *_Nullable lock = {}, int more = 0) { return 0; }
        template <class T> void forbid(T) = delete;
        extern template API void forbid<int>(int);
        enum : unsigned { first = 1 };
        void f(int a, int b) {
          UNUSED Lock lock(a); // -> Lock, Lock.Lock
          lock.operator[](unsigned(size())); // -> Lock.operator[], size
          (a = size(), b); // -> size
          if CONSTEXPR (size()) {} // -> size
          IF_FAST(size()) {} else {} // -> size
          CHECK(a, , ) CHECK(std::pair<int, int>(size(), 1), return) // -> size
        }`,
    }));

  it('loses no member to export and annotation macros', async () => {
    const snapshot = await snapshotOf({
      'a.h': `
        class LIB_EXPORT DB final : public Base {
          Q_OBJECT
         public:
          LIB_API DB(int x = {}) NOEXCEPT;
          [[nodiscard]] static Status OK() LOCKS_EXCLUDED(mutex_);
          template <typename T, ENABLE_IF(!is_text<T>::value)> void put(T *, void * = 0) OVERRIDE;
          explicit operator bool() const;
         private slots:
          DISALLOW_COPY(DB);
          Table *table_ GUARDED_BY(mutex_) = new Table *[2];
          void (DB::*next_)();
        };`,
    });
    assert.deepEqual(snapshot.files.get('a.h').errorLines, []);
    assert.deepEqual(
      [...snapshot.graph.symbols()].slice(1).map(({ kind, qualifiedName }) => `${kind} ${qualifiedName}`),
      [
        ...['class DB', 'constructor DB.DB', 'method DB.OK', 'method DB.put', 'method DB.operator bool'],
        ...['property DB.table_', 'property DB.next_'],
      ],
    );
  });
});

describe('C++ receivers', () => {
  it('joins members that are defined outside their class', () =>
    checkCalls({
      'table.h': `
        namespace db { class Table { public: int get(int key = 0); static Table *open(); private: struct Rep; Rep *rep_; }; }`,
      'table.cpp': `
        #include "table.h"
        namespace db {
        struct Table::Rep { int find(int) { return 0; } };
        int Table::get(int key) { return rep_->find(key); } // -> Table.Rep.find
        Table *Table::open() { return nullptr; }
        }
        int f() { return db::Table::open()->get(); } // -> Table.open, Table.get`,
    }));

  it('dispatches only what is virtual, by its signature', () =>
    checkCalls({
      'a.cpp': `
        typedef int Size;
        struct Shape { virtual int area(int) const = 0; virtual void draw() {} void name() {} };
        struct Square : Shape {
          int area(Size) const { return 1; }
          void draw() override { Shape::draw(); } // -> Shape.draw
          void name() {}
        };
        struct Odd : Shape { void draw(int) {} };
        void f(Shape &shape, Square *square) {
          shape.area(1); // -> Shape.area, Square.area?dispatch
          shape.draw(); // -> Shape.draw, Square.draw?dispatch
          shape.name(); // -> Shape.name
          square->name(); // -> Square.name
        }`,
    }));

  it('looks through auto, casts, smart pointers, containers and lambdas', () =>
    checkCalls({
      'a.cpp': `
        struct Job { void run() {} void reset() {} };
        struct Other { void run() {} };
        using Jobs = std::vector<std::unique_ptr<Job>>;
        void f(Jobs &jobs, std::map<int, Job> byId, void *raw) {
          for (const auto &job : jobs) job->run(); // -> Job.run
          jobs[0].reset();
          jobs.back().get()->reset(); // -> Job.reset
          auto found = byId.find(1);
          found->second.run(); // -> Job.run
          for (auto &[id, job] : byId) job.run(); // -> Job.run
          std::map<int, Job>::iterator at;
          (*at).second.run(); // -> Job.run
          auto *cast = static_cast<Other *>(raw);
          auto later = [copy = cast](Job *job) { copy->run(); job->run(); }; // -> Other.run, Job.run
        }`,
    }));

  it('gives templates their written arguments, and guesses on a type parameter', () =>
    checkCalls({
      'a.cpp': `
        struct Job { void start() {} };
        template <class T> struct Handle { T *operator->() const { return nullptr; } T &get(); };
        template <class T> T &Handle<T>::get() { return *operator->(); } // -> Handle.operator->
        template <class T> T *make() { return nullptr; }
        template <class T> void launch(T &task) { task.start(); } // -> Job.start?name
        void f(Handle<Job> handle) {
          handle->start(); // -> Job.start
          handle.get().start(); // -> Handle.get, Job.start
          make<Job>()->start(); // -> make, Job.start
        }`,
    }));

  it('follows std::function and pointers to members, and lists operators by convention', () =>
    checkCalls({
      'a.cpp': `
        void ping() {}
        struct Task {
          std::function<void()> done;
          int operator[](int) { return 0; }
          bool operator==(const Task &) { return true; }
          void step() {}
        };
        void f(Task &task, Task *other) {
          task.done = ping;
          task.done(); // -> Task.done, ping?flow
          void (Task::*method)() = &Task::step;
          (other->*method)(); // -> Task.step?flow
          if (task == *other) task[1]; // -> Task.operator==?convention, Task.operator[]?convention
          if (other == nullptr) other[1];
        }`,
    }));
});
