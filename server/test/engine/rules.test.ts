import assert from 'node:assert/strict';
import schema from '../../../media/callscope.schema.json';
import { languages } from '../../src/languages';
import { dottedMatcher } from '../../src/model/name-patterns';
import { RULE_EFFECTS, RULE_KINDS } from '../../src/model/rules';
import { TextListing } from '../../src/model/texts';
import { TextFiles } from '../../src/workspace/indexing/text-files';
import { parseSettings } from '../../src/workspace/settings';
import { questioning } from '../operations/harness';
import { checkDead, indexerOf, symbolIn } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';

const withRules = (...rules) => ({ 'requirements.txt': '', 'callscope.json': JSON.stringify({ rules }) });

describe('name patterns', () => {
  it('fit the end of a dotted name', () => {
    const fits = (pattern) => dottedMatcher(pattern)('acme.web.routes.GetAll'.split('.'));
    const fitting = [
      'GetAll',
      'Put Get*',
      'routes::GetAll',
      'acme.**.GetAll',
      'web.**',
      '*.*All',
      'web/*/G*t*l',
    ];
    const others = ['Get', 'All', 'web.GetAll', 'acme.*.GetAll', 'other.**.GetAll', 'routes', 'GetAll*l'];
    assert.deepEqual([...fitting, ...others].filter(fits), fitting);
  });
});

describe('rules in callscope.json', () => {
  it('make entry points, hooks and doubts, and name what is inert', async () => {
    const snapshot = await checkDead({
      ...withRules(
        { annotated: '@bus.handler', is: 'entry', reason: 'a message handler.' },
        { annotated: 'trace', is: 'inert' },
        { extends: 'acme.Job', is: 'inert' },
        { within: { extends: 'acme.Job' }, named: ['run', 'on_*'], is: 'hook' },
        { files: 'plugins/*.py', kind: 'function', public: true, is: 'possible', reason: 'a plugin' },
        { spelledIn: '/wiring.py', is: 'entry' },
      ),
      'main.py': `
        from acme import Job as Base, trace
        from bus import handler as on
        @on("paid")
        def paid(): Nightly()
        @trace
        def traced(): pass  # dead: certain
        class Nightly(Base):
            def run(self): pass
            def on_error(self): pass
            def spare(self): pass  # dead: certain
        class Never(Base):  # dead: certain
            def run(self): pass
        def wired(): pass
        def not_wired(): pass  # dead: likely`,
      'wiring.py': `START = "main.wired"`,
      'deep/wiring.py': `START = "main.not_wired"`,
      'deep/plugins/mail.py': `def send(): pass  # dead: likely\ndef _own(): pass  # dead: certain`,
    });
    const reasonOf = (name) => snapshot.liveness.entryReason(symbolIn(snapshot, name));
    assert.deepEqual(['paid', 'Nightly.run', 'traced'].map(reasonOf), [
      'a message handler',
      'named by a rule in callscope.json',
      undefined,
    ]);
  });

  it('run the overrides of a hook too', () =>
    checkDead({
      ...withRules({ annotated: 'step', is: 'hook' }),
      'main.py': `
        from acme import step
        class Base:
            @step
            def prepare(self): pass
        class Used(Base):
            def prepare(self): pass
        Used()`,
    }));

  it('are left out one by one, with the line and the cause', () => {
    const faults = {
      3: 'a rule must be an object',
      '{ "is": "entry" }': 'a rule needs something to match, such as "annotated" or "named"',
      '{ "named": "a" }': 'a rule needs "is": one of "entry", "hook", "possible", "inert"',
      '{ "named": "a", "is": "live" }': '"is" must be one of "entry", "hook", "possible", "inert"',
      '{ "named": "a", "is": "inert" }': 'an "inert" rule needs either "annotated" or "extends"',
      '{ "named": [], "is": "hook" }': '"named" is an empty list, which nothing matches',
      '{ "named": [1], "is": "hook" }': '"named" needs text that is not empty',
      '{ "annotated": "on()", "is": "hook" }': '"annotated" takes names, without parentheses',
      '{ "files": "../a", "is": "hook" }': '"files" leads outside the root',
      '{ "public": "yes", "is": "hook" }': '"public" must be true or false',
      '{ "within": "A", "is": "hook" }': '"within" must be an object',
    };
    for (const [rule, cause] of Object.entries(faults)) {
      const { settings, problems } = parseSettings(
        `{"rules": [\n${rule},\n{"named": "b", "is": "entry"}]}`,
        'file',
      );
      assert.deepEqual(settings.rules, [{ named: ['b'], is: 'entry' }]);
      assert.deepEqual(
        problems.map(({ message }) => message),
        [`file:2: ${cause}, so this rule is left out. The valid settings still apply.`],
      );
    }
  });

  it('have the keys and choices of the schema', () => {
    const { properties } = schema.definitions.rule;
    const [{ message }] = parseSettings('{"rules": [{"nmed": "a"}]}', 'file').problems;
    const keys = /cannot have "nmed"; it can have (.*), so/.exec(message)[1].split(', ');
    assert.deepEqual(keys.sort(), Object.keys(properties).sort());
    assert.deepEqual(
      [properties.is.enum, schema.definitions.match.properties.kind.enum],
      [RULE_EFFECTS, RULE_KINDS],
    );
  });
});

describe('dead code after edits', () => {
  const WRAPS = 'def mark(fn):\n    def wrapper(*args): return fn(*args)\n    return wrapper\nmark';
  const START = {
    'requirements.txt': '',
    'tools.py': WRAPS,
    'base.py': 'class Base: pass',
    'main.py': [
      'from base import Base\nfrom tools import mark\nfrom app import app',
      '@mark\ndef marked(): pass\n@app.task\ndef job(): pass\ndef plain(): pass',
      'class Item(Base):\n    def save(self): pass\nItem()',
    ].join('\n'),
  };
  /** Each edit, and the findings after it. */
  const EDITS = [
    [{}, 'marked certain, job likely, plain certain, save certain'],
    [{ 'ci.yml': 'run: plain' }, 'marked certain, job likely, plain likely, save certain'],
    [{ 'ci.yml': 'run: save' }, 'marked certain, job likely, plain certain, save likely'],
    [{ 'ci.yml': null, 'a.py': 'X = "plain"' }, 'marked certain, job likely, plain likely, save certain'],
    [{ 'a.py': 'X = "other"' }, 'marked certain, job likely, plain certain, save certain'],
    [
      { 'tools.py': 'ALL = []\ndef mark(fn):\n    ALL.append(fn)\n    return fn' },
      'job likely, plain certain, save certain',
    ],
    [{ 'requirements.txt': 'celery' }, 'plain certain, save certain'],
    [{ 'requirements.txt': '' }, 'job likely, plain certain, save certain'],
    [{ 'a.py': 'import celery' }, 'plain certain, save certain'],
    [{ 'base.py': 'from django.db import models\nclass Base(models.Model): pass' }, 'plain certain'],
    [
      { 'base.py': 'from django import forms\nimport pydantic\nclass Base(pydantic.BaseModel): pass' },
      'plain certain, save certain',
    ],
    [{ 'a.py': 'import celery\nX = "main.plain"' }, 'save certain'],
    [{ 'callscope.json': '{ "rules": [{ "named": "save", "is": "possible" }] }' }, 'save likely'],
    [{ 'callscope.json': '{ "rules": [{ "named": "save", "is": "hook" }] }' }, ''],
  ];

  it('equals that of a fresh index, and survives a restart', async () => {
    const [root, cache] = [folderWith(START), folderWith()];
    const kept = indexerOf(root, cache);
    for (const [files, expected] of EDITS) {
      writeFiles(root, files);
      const snapshot = await kept.update();
      assert.equal(
        snapshot.liveness
          .dead()
          .map(({ symbol, tier }) => `${symbol.name} ${tier}`)
          .join(', '),
        expected,
      );
      assert.deepEqual(dumpOf(snapshot), dumpOf(await indexerOf(root).update()));
    }
    writeFiles(root, { 'callscope.json': null, 'ci.yml': 'run: save' });
    const last = dumpOf(await kept.update());
    await kept.indexer.persist();
    assert.deepEqual(dumpOf(await indexerOf(root, cache).restore()), last);
  });
});

describe('templates and configuration files', () => {
  it('are read smallest first within the limits, and the rest are named', () => {
    const files = {
      'a.yml': 'large '.repeat(9),
      'b.yml': 'second one',
      'c.yml': 'first',
      'd.yml': 'third in turn',
    };
    const root = folderWith(files);
    const texts = new TextFiles(() => undefined, { fileBytes: 50, bytes: 20, files: 10 });
    texts.follow(
      [{ path: root }],
      [new TextListing(() => Object.keys(files).map((name) => `${root}/${name}`))],
    );
    const { unread, placeOf } = texts.current();
    assert.deepEqual(unread, ['a.yml', 'd.yml']);
    assert.deepEqual(
      ['first', 'second', 'third'].map((word) => placeOf(word, 'python')),
      ['c.yml:1', 'b.yml:1', undefined],
    );
  });
});

describe('a language with a caveat', () => {
  const caveat = 'its calls are chosen at run time';
  const { ask } = questioning(
    () =>
      folderWith({
        'requirements.txt': '',
        'package.json': '{ "private": true }',
        'a.py': 'def unsure(): pass',
        'b.ts': 'export function sure() {}',
        'data.json': JSON.stringify('x'.repeat(600_000)),
      }),
    { languages: languages.map((it) => (it.id === 'python' ? { ...it, caveat } : it)) },
  );
  const limitsIn = ({ doubts }) => doubts.flatMap((it) => (it.code === 'language-limits' ? it.message : []));

  it('has no certain dead code, and says why in the answers about it', async () => {
    const dead = await ask('dead-code');
    assert.deepEqual(
      dead.result.dead.items.map(({ symbol, tier, reason }) => [symbol.name, tier, reason]),
      [
        ['sure', 'certain', 'No entry point reaches it.'],
        ['unsure', 'likely', `No entry point reaches it, but ${caveat}.`],
      ],
    );
    assert.match(dead.doubts.find(({ code }) => code === 'unread-texts').message, /data\.json/);
    const said = [`Some uses may be missing, because ${caveat}.`];
    assert.deepEqual(limitsIn(dead), said);
    assert.deepEqual(limitsIn(await ask('callers', { symbol: 'unsure' })), said);
    assert.deepEqual(limitsIn(await ask('callers', { symbol: 'sure' })), []);
  });
});
