import assert from 'node:assert/strict';
import { PROGRAM } from '../support/dotnet';
import { checkDead, snapshotOf } from '../support/engine';

/** Each is the only use of the method or class `Used`. */
const USES = {
  'a default value': 'class Used { public const int N = 1; } void Go(int n = Used.N) {}',
  'a filter of a catch':
    'bool Used() => true; void Go() { try {} catch (System.Exception e) when (Used()) {} }',
  'a guard of a case': 'bool Used() => true; void Go(int n) { switch (n) { case > 1 when Used(): break; } }',
  'an arm of a switch': 'int Used() => 1; int Go(int n) => n switch { 1 or 2 => Used(), _ => throw null };',
  'a raw interpolated string': 'int Used() => 1; string Go() => $$"""{ {{Used()}} }""";',
  'a collection expression': 'int[] Used() => []; int[] Go() => [1, .. Used()];',
  'an index initialiser': 'int Used() => 1; object Go() => new Outside { [Used()] = { A = 1 } };',
  'a with expression': 'int Used() => 1; object Go(Outside o) => o with { A = Used() };',
  'a property pattern': 'int Used => 1; bool Go() => this is { Used: > 0 };',
  'a positional pattern': 'record Used(int A); bool Go(object o) => o is Used(1);',
  'a list pattern': 'class Used {} bool Go(object[] o) => o is [_, Used, ..];',
  'a constraint': 'class Used {} void Go<T>() where T : Used, new() {}',
  'a type argument': 'class Used {} void Go() => Outside.Make<Used[]>();',
  'an attribute of a parameter': 'class Used : System.Attribute {} void Go([Used] int n) {}',
  'an attribute of params': 'class Used : System.Attribute {} void Go([Used] params int[] n) {}',
  'a join of a query':
    'int Used(int n) => n; object Go(int[] a) => from x in a join y in a on x equals Used(y) orderby x group x by y into g select g;',
  'a delegate that is made': 'void Used() {} object Go() => new System.Action(Used);',
  'a generic method group': 'void Used<T>() {} object Go() => (System.Action)Used<int>;',
  'a function pointer': 'static void Used() {} unsafe void Go() { delegate*<void> f = &Used; }',
  'an accessor of an event': 'void Used() {} event System.Action E { add => Used(); remove {} } void Go() {}',
  'an anonymous method': 'void Used() {} void Go() { System.Action a = delegate { Used(); }; }',
  'a lock and a fixed': 'int[] Used() => null; unsafe void Go() { lock (this) fixed (int* p = Used()) {} }',
  'an escaped name': 'void @Used() {} void Go() => Used();',
  'an awaited generic call':
    'System.Threading.Tasks.Task Used<T>(T a) => null; async void Go() => await Used<int>(1);',
  'a negated conditional call': 'bool Used() => true; bool Go(@Class o) => !o?.Used() ?? false;',
  'a loop over a tuple': '(int, int)[] Used() => null; void Go() { foreach ((var a, int b) in Used()) {} }',
  'an argument that is written': 'int Used { get => 1; } void Go() => Outside.Take(in this, x: Used);',
};

describe('the syntax of C#', () => {
  it('finds a use wherever one can stand', async () => {
    const files = Object.entries(USES).map(([title, members], at) => {
      const name = `Case${at}`;
      const body = members.replace('@Class', name);
      return [`${title}.cs`, `class ${name} { ${body} static void Main() => Outside.Run(nameof(Go)); }`];
    });
    const snapshot = await checkDead({ 'App.csproj': PROGRAM, ...Object.fromEntries(files) });
    assert.deepEqual(
      [...snapshot.files.values()].filter((it) => it.errorLines.length > 0).map((it) => it.path),
      [],
    );
  });

  it('reads what it can of a broken file, and is sure of nothing in it', async () => {
    const snapshot = await snapshotOf({
      'App.csproj': PROGRAM,
      'a.cs': 'class A {\n static void Main() {}\n void Spare() {}\n void Broken() { var x = ; }\n}\n#if X',
    });
    assert.deepEqual(snapshot.files.get('a.cs').errorLines, [4]);
    assert.deepEqual(
      snapshot.liveness.dead().map(({ symbol, tier }) => `${symbol.name} ${tier}`),
      ['Spare likely', 'Broken likely'],
    );
  });
});
