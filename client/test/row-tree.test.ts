import assert from 'node:assert/strict';
import { RowNode } from '../src/views/row-tree';

describe('reloading a tree of rows', () => {
  let inner, root;
  beforeEach(() => {
    inner = 'first';
    const top = () => {
      const label = inner;
      return [{ key: 'group', label: 'Group', children: () => [{ key: 'leaf', label }] }];
    };
    root = new RowNode('1', { key: '1', label: '', children: top });
  });

  const leafOf = async (group) => (await group.children())[0];

  it('reports a change below an open row, and keeps the ids', async () => {
    const [group] = await root.children();
    const { id } = await leafOf(group);
    assert.equal(await root.reload(), false);
    inner = 'second';
    assert.equal(await root.reload(), true);
    const leaf = await leafOf((await root.children())[0]);
    assert.deepEqual([leaf.id, leaf.row.label], [id, 'second']);
  });

  it('reports no change below a row that was never opened, which still opens to the new rows', async () => {
    const [group] = await root.children();
    inner = 'second';
    assert.equal(await root.reload(), false);
    assert.equal((await leafOf(group)).row.label, 'second');
  });

  it('shows a failure in place of the rows', async () => {
    const failing = new RowNode('1', {
      key: '1',
      label: '',
      children: () => Promise.reject(new Error('It broke.')),
    });
    assert.deepEqual(
      (await failing.children()).map(({ row }) => row.description),
      ['It broke.'],
    );
  });
});
