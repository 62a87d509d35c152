import assert from 'node:assert';
import { test } from 'node:test';
import { preview } from '../src/checkout';

test('preview', () => assert.equal(preview(10), 10));

test('arithmetic', () => assert.equal(1 + 1, 2));
