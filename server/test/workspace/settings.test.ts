import assert from 'node:assert/strict';
import schema from '../../../media/callscope.schema.json';
import { UsageError } from '../../src/model/session';
import { defaultSettings } from '../../src/model/settings';
import { parseSettings, readSettings } from '../../src/workspace/settings';
import { addPattern } from '../../src/workspace/settings-edit';
import { folderWith } from '../support/folders';

const parse = (text) => parseSettings(text, 'callscope.json');
const causes = ({ problems }) => problems.map(({ message }) => message.replace(/\. The valid.*/, ''));

describe('callscope.json', () => {
  it('is read with comments, trailing commas and a BOM', () => {
    const text = '\uFEFF// ours\n{"$schema": "x", "exclude": ["./vendor",], "kind": "library",}';
    assert.deepEqual(readSettings(folderWith({ 'callscope.json': text })), {
      settings: { ...defaultSettings, exclude: ['vendor'], kind: 'library' },
      problems: [],
    });
  });

  it('gives the defaults when absent or empty', () => {
    for (const files of [{}, { 'callscope.json': '\n' }]) {
      assert.deepEqual(readSettings(folderWith(files)), { settings: defaultSettings, problems: [] });
    }
  });

  it('names the line and cause of each mistake, and applies the rest', () => {
    const read = parse(
      '{\n"exclude": ["a", 3],\n"tests": "b",\n"kind": "app",\n"ignore": [],\n"include": ["c"]\n}',
    );
    assert.deepEqual(read.settings, { ...defaultSettings, exclude: ['a'], include: ['c'] });
    assert.deepEqual(causes(read), [
      'callscope.json:2: each entry of "exclude" must be a string',
      'callscope.json:3: "tests" must be a list of patterns',
      'callscope.json:4: "kind" must be "library" or "application"',
      'callscope.json:5: "ignore" is not a setting; the settings are include, exclude, tests, entryPoints, ignoreDead, kind, rules',
    ]);
  });

  it('reads past a syntax error', () => {
    const read = parse('{\n"exclude": ["a"]\n"tests": ["b"]\n}');
    assert.deepEqual(read.settings, { ...defaultSettings, exclude: ['a'], tests: ['b'] });
    assert.deepEqual(causes(read), ['callscope.json:3: comma expected']);
  });

  it('reports what is not an object, or not a file', () => {
    assert.deepEqual(causes(parse('[]')), ['callscope.json:1: the file must hold one object']);
    assert.match(readSettings(folderWith({ 'callscope.json/x': '' })).problems[0].message, /is not a file/);
  });

  it('agrees with its schema on the keys, and on patterns that leave the root', () => {
    assert.deepEqual(Object.keys(schema.properties), [
      '$schema',
      ...Object.keys(defaultSettings),
      'kind',
      'rules',
    ]);
    const valid = ['src/**', 'a..b/c', 'a.ts#A.b', '*.run', '..x'];
    for (const pattern of [...valid, '../a', 'a/../../b', '..', '..#a', '/etc', '~/a', 'C:\\a', '!a']) {
      const read = parse(JSON.stringify({ include: [pattern] }));
      const expected = valid.includes(pattern);
      assert.deepEqual(read.settings.include, expected ? [pattern] : [], pattern);
      assert.equal(read.problems.length, expected ? 0 : 1, pattern);
      assert.equal(new RegExp(schema.definitions.pattern.pattern).test(pattern), expected, pattern);
    }
  });
});

describe('addPattern', () => {
  it('makes the file', () => {
    for (const text of [undefined, '']) {
      assert.equal(addPattern(text, 'ignoreDead', 'a#b'), '{\n  "ignoreDead": [\n    "a#b"\n  ]\n}\n');
    }
  });

  it('keeps each comment with its entry', () => {
    const text = '{\n  "entryPoints": [\n    // nightly\n    "a",\n    "b" // cron\n  ]\n}\n';
    assert.equal(
      addPattern(text, 'entryPoints', 'c'),
      '{\n  "entryPoints": [\n    "c",\n    // nightly\n    "a",\n    "b" // cron\n  ]\n}\n',
    );
  });

  it('keeps tabs, CRLF and a BOM', () => {
    assert.equal(
      addPattern('\uFEFF{\r\n\t"kind": "library", // ours\r\n}\r\n', 'ignoreDead', 'a\\[b'),
      '\uFEFF{\r\n\t"ignoreDead": [\r\n\t\t"a\\\\[b"\r\n\t],\r\n\t"kind": "library", // ours\r\n}\r\n',
    );
  });

  it('keeps the comments of a file or a list that holds nothing else', () => {
    for (const text of ['// later', '{ // later\n}', '{"ignoreDead": [ // later\n]}']) {
      const edited = addPattern(text, 'ignoreDead', 'a');
      assert.match(edited, /\/\/ later/);
      assert.deepEqual(parse(edited), { settings: { ...defaultSettings, ignoreDead: ['a'] }, problems: [] });
    }
  });

  it('adds nothing twice', () => {
    assert.equal(addPattern('{"ignoreDead": ["a"]}', 'ignoreDead', 'a'), '{"ignoreDead": ["a"]}');
  });

  it('refuses text that it could damage', () => {
    for (const text of ['{"a": ', '[]', '{"ignoreDead": "a"}']) {
      assert.throws(() => addPattern(text, 'ignoreDead', 'b'), UsageError);
    }
  });
});
