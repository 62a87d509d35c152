import { checkCalls } from '../support/engine';

describe('C++ overloads', () => {
  it('chooses by the number and the types of the arguments, and doubts when they do not tell', () =>
    checkCalls({
      'put.h': `
        void put(int);
        void put(double);
        void put(const char *text);
        void put(const std::string &);
        void put(int, int, bool flush = false);`,
      'put.cpp': `
        void put(int number) {}
        void put(double number) {}
        void put(const char *) {}
        void put(std::string const &text) {}
        void put(int x, int y, bool flush) {}`,
      'main.cpp': `
        #include "put.h"
        void f(char letter, float ratio, std::string name, long big) {
          put(1); // -> put.cpp#put
          put(letter); // -> put.cpp#put
          put(ratio); // -> put.cpp#put~2
          put("text"); // -> put.cpp#put~3
          put(name.c_str()); // -> put.cpp#put~3
          put(name); // -> put.cpp#put~4
          put(unseen(), 2); // -> put.cpp#put~5
          put(big); // -> put.cpp#put?dispatch, put.cpp#put~2?dispatch
          put(unseen()); // -> put.cpp#put?dispatch, put.cpp#put~2?dispatch, put.cpp#put~3?dispatch, put.cpp#put~4?dispatch
        }`,
    }));

  it('prefers the nearest base, a plain function to a template, and anything to an ellipsis', () =>
    checkCalls({
      'a.cpp': `
        struct Node {}; struct Text : Node {}; struct Data : Text {};
        void visit(const Node *) {}
        void visit(const Text *) {}
        void show(bool) {}
        template <class T> void show(T) {}
        void note(const char *, ...) {}
        void note(const char *, Node *) {}
        void f(Node *node, Data *data) {
          visit(node); // -> a.cpp#visit
          visit(data); // -> a.cpp#visit~2
          show(true); // -> a.cpp#show
          show(1); // -> a.cpp#show~2
          show<bool>(true); // -> a.cpp#show?dispatch, a.cpp#show~2?dispatch
          note("", data); // -> a.cpp#note~2
          note("", 1); // -> a.cpp#note
        }`,
    }));

  it('chooses between const and non-const by the object', () =>
    checkCalls({
      'a.cpp': `
        struct Box { int get() { return 0; } int get() const { return 1; } };
        struct Shelf {
          Box box;
          int look() const { return box.get(); } // -> a.cpp#Box.get~2
          int take() { return box.get(); } // -> a.cpp#Box.get
        };
        void f(Box &open, const Box *shut, std::vector<Box> &boxes) {
          open.get(); // -> a.cpp#Box.get
          shut->get(); // -> a.cpp#Box.get~2
          auto copy = *shut;
          copy.get(); // -> a.cpp#Box.get
          const auto &view = open;
          view.get(); // -> a.cpp#Box.get~2
          boxes[0].get(); // -> a.cpp#Box.get?dispatch, a.cpp#Box.get~2?dispatch
        }`,
    }));

  it('doubts a member template that has specializations', () =>
    checkCalls({
      'a.cpp': `
        struct Value { template <class T> T as() { return T(); } };
        template <> int Value::as<int>() { return 1; }
        int f(Value value) { return value.as<int>(); } // -> a.cpp#Value.as?dispatch, a.cpp#Value.as~2?dispatch`,
    }));

  it('does not take the body of one overload for that of another', () =>
    checkCalls({
      'a.h': 'struct File { void open(int); void open(const char *); };',
      'a.cpp': `
        #include "a.h"
        void File::open(const char *path) { open(3); } // -> a.h#File.open`,
    }));
});

describe('C++ constructors', () => {
  it('targets the class and the constructor that runs, however the object is made', () =>
    checkCalls({
      'a.cpp': `
        struct Pen { Pen() {} Pen(int) {} Pen(const char *) {} };
        using Marker = Pen;
        struct Desk : Pen {
          Pen spare;
          int size;
          Desk(int size) : Pen(size), // -> Pen, a.cpp#Pen.Pen~2
            spare("red"), // -> Pen, a.cpp#Pen.Pen~3
            size(size) {}
        };
        void f(int width, Pen *held) {
          Pen plain; // -> Pen, a.cpp#Pen.Pen
          Pen wide(width); // -> Pen, a.cpp#Pen.Pen~2
          Marker braced{"blue"}; // -> Pen, a.cpp#Pen.Pen~3
          Pen *none, &same = plain;
          new Desk(1); // -> Desk, Desk.Desk
          std::make_unique<Pen>(2); // -> Pen, a.cpp#Pen.Pen~2
          Pen(*held).~Pen(); // -> Pen
        }`,
    }));

  it('runs no written constructor for a copy, nor an inherited one unasked', () =>
    checkCalls({
      'a.cpp': `
        struct Id { Id(int) {} };
        struct Heir : Id { using Id::Id; };
        struct Base { Base() {} };
        struct Plain : Base {};
        void f(Id id) {
          Id copy(id); // -> Id
          Id either(unseen()); // -> Id?dispatch, Id.Id?dispatch
          Heir heir(1); // -> Heir, Id.Id
          Plain plain; // -> Plain
        }`,
    }));
});
