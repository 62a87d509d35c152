import assert from 'node:assert/strict';
import { identifierWords } from '../../src/analysis/identifier-words';

describe('the words of an identifier', () => {
  for (const [text, words] of Object.entries({
    parseHTTPHeader_utf8URLs: 'parse http header utf8 urls',
    MAX_RETRY_COUNT: 'max retry count',
    __init__: 'init',
    'src/shell-completion.ts#Zsh.getX': 'src shell completion ts zsh get x',
    toBase64String: 'to base64 string',
    SHA256Sum: 'sha256 sum',
    userIDsByName: 'user ids by name',
    HTTPServer: 'http server',
    'returns 404, "not found"': 'returns 404 not found',
    größeÄndern: 'größe ändern',
    get用户Name: 'get 用户 name',
    '$_<>': '',
  }))
    it(`of ${text}`, () => assert.equal(identifierWords(text).join(' '), words));
});
