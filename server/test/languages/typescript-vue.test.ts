import assert from 'node:assert/strict';
import { checkCalls, checkDead, snapshotOf, symbolIn } from '../support/engine';

const VUE = { 'package.json': '{ "private": true, "dependencies": { "vue": "3" } }' };

describe('a Vue component', () => {
  it('has its symbols and calls at their true positions', async () => {
    const snapshot = await snapshotOf({
      'Cart.vue': `<template>\r\n  <p>é😀 {{ total(1) }}</p>\r\n</template>\r\n<script setup lang="ts">function total(n: number) {}</script>`,
    });
    const { line, column, kind } = symbolIn(snapshot, 'total');
    assert.deepEqual([line, column, kind], [4, 34, 'function']);
    assert.deepEqual(
      snapshot.graph.callSitesIn('Cart.vue').map((it) => [it.line, it.column, it.caller.name]),
      [[2, 13, 'Cart']],
    );
  });

  it('calls what its template names', () =>
    checkCalls({
      ...VUE,
      'cart.ts': `export class Item { price() {} }\nexport function format(n: unknown) {}`,
      'ItemRow.vue': `<script>export function shared() {}</script><template><li /></template>`,
      'kit.ts': `export { default as Row } from './ItemRow.vue'`,
      'App.vue': `
        <script lang="ts">
        import { format, Item } from './cart';
        const cast = <T>(value: unknown) => <T>value;
        </script>
        <script setup lang="ts" generic="T extends Map<string, Item>">
        import ItemRow, { shared } from './ItemRow.vue';
        import * as Kit from './kit';
        const items: Item[] = [];
        function save() {}
        function input() {}
        shared(); // -> shared
        </script>
        <template>
          <ItemRow @save.once="save" /> // -> ItemRow, save
          <item-row :label="format(1 > 0)" title="format(1)" /> // -> ItemRow, format
          <Kit.Row v-on:x="save(); cast(1)" /> // -> ItemRow, save, cast
          <input @[format(1)]="() => save()"> // -> format, save
          <template v-for="(item, at) of items">{{ item.price() }}</template> // -> Item.price
          <ItemRow #default="{ save }" :a="save()">{{ save() }}</ItemRow> // -> ItemRow, save
          <p v-for="format in 3">{{ format() }}</p> {{ format(2) }} // -> format
          <!-- {{ save() }} --> <p v-pre><p></p>{{ save() }}</p> save()
        </template>
        <docs><script>save()</script></docs>
        <style>p { color: v-bind('format(1)') }</style> // -> format`,
    }));

  it('is found through a JavaScript module that passes defaults on', () =>
    checkCalls({
      'Row.vue': '<template><tr /></template>',
      'a.js': `export { default as Row, default } from './Row';`,
      'b.js': `function local() {}\nexport { local as default };`,
      'work.js': 'export default function work() {}',
      'main.js': `
        import Same, { Row } from './a';
        import { default as renamed } from './b';
        import Worker from './work?worker';
        new Row(), new Same(), renamed(), new Worker(); // -> Row, Row, local`,
    }));

  it('has JSX when it says so', () =>
    checkCalls({
      'A.vue': `<script setup lang="tsx">\nconst Row = (p: {}) => <b />;\nconst all = <Row />; // -> Row\n</script>`,
    }));

  it('reports what neither script nor template uses', () =>
    checkDead({
      ...VUE,
      'format.ts': `
        export function price() {}
        export function onlyImported() {} // dead: certain
        export function ofStale() {} // dead: certain`,
      'App.vue': `
        <script setup>
        import { price, onlyImported, ofStale } from './format';
        const vFocus = (element) => element.focus();
        function passed() {}
        function sameName() {}
        function exposed() {}
        function escaped() {}
        function stale() { ofStale(); } // dead: certain
        function inProse() {} // dead: certain
        function hidden() {} // dead: certain
        defineExpose({ exposed });
        </script>
        <template>
          <input v-focus :check="passed" :same-name v-if="a &amp;&amp; escaped()"> {{ 1 | price }} inProse
          <li v-for="hidden in 2">{{ hidden }}</li>
        </template>`,
      'Pug.vue': `
        <script setup>
        function send() {}
        function stale() {} // dead: certain
        </script>
        <template lang="pug">button(@click="send")</template>`,
    }));

  const OPTIONS = `
    <script>
    import Row from './Row.vue';
    function outer() {} // dead: certain
    export default {
      components: { 'table-row': Row },
      computed: {
        total() { return this.sum(); }, // -> Table.sum
        spare() {}, // dead: certain
        watched() {},
      },
      watch: {
        watched: 'reload', // -> Table.watched, Table.reload
        'a.b': { handler() { this.sum(); }, deep: true }, // -> Table.sum
      },
      mounted() { this.load(); }, // -> Table.load
      setup() { function made() {} return { made }; },
      methods: {
        sum() {},
        load() {},
        reload() {},
        open() {},
        pick() {},
        stale() { this.ofStale(); }, // dead: certain
        ofStale() {}, // dead: certain
      },
    };
    </script>
    <template>
      <TableRow @click="pick">{{ total }} {{ made() }}</TableRow> // -> Row, Table.pick, Table.total, Table.setup.made
      {{ outer() }}
    </template>`;
  const WITH_OPTIONS = {
    ...VUE,
    'Row.vue': '<template><tr /></template>',
    'Table.vue': OPTIONS,
    'main.js': `export const run = (app) => app.$refs.table.open(); // -> Table.open?name\nrun(); // -> run`,
  };

  it('links the Options API', () =>
    checkCalls({
      ...WITH_OPTIONS,
      'Table.vue': OPTIONS.replace('this.ofStale(); }, // dead: certain', '$& // -> Table.ofStale'),
    }));

  it('reports unused methods and computed properties, and no hook', () => checkDead(WITH_OPTIONS));

  it('keeps what a mixin, a subclass or a computed name may call', () =>
    checkDead({
      ...VUE,
      'paging.js': `export default { created() { this.fetch(); }, methods: { fetch() {} } };`,
      'Mixed.vue': `<script>import paging from './paging';\nexport default { mixins: [paging], methods: { fetch() {} } };</script>`,
      'Base.vue': `<script>export default Vue.extend({ methods: { inherited() {} } });</script>`,
      'Sub.vue': `<script>import Base from './Base';\nexport default { extends: Base };</script><template>{{ inherited() }}</template>`,
      'Picks.vue': `
        <script>export default { created() { this[this.mode](); }, methods: {
          edit() {}, // dead: likely
        } };</script>`,
    }));

  it('links a class component', () =>
    checkCalls({
      'A.vue': `
        <script lang="ts">export default class Form extends Vue { send() {} }</script>
        <template><a @click="send" /></template> // -> Form.send`,
    }));

  it('guesses at components and functions that the build imports', async () => {
    const files = {
      'package.json': '{ "private": true, "devDependencies": { "unplugin-auto-import": "1" } }',
      'src/components/base/Button.vue': '<template><b /></template>',
      'src/components/base/BaseCard.vue': '<template><b /></template>',
      'src/use.ts': `export function useCart() {}\nexport function useStale() {} // dead: certain`,
      'src/App.vue': `
        <script setup>
        useCart(); // -> useCart?name
        </script>
        <template>
          <base-button /> // -> Button?dispatch
          <LazyBaseCard /> // -> BaseCard?dispatch
          <RouterLink /> <button />
        </template>`,
    };
    await checkCalls(files);
    await checkDead(files);
  });

  it('names the line of a syntax error in its script', async () => {
    const { files } = await snapshotOf({
      'A.vue': '<template>\n</template>\n<script>\nlet = = ;\n</script>',
    });
    assert.deepEqual(files.get('A.vue').errorLines, [4]);
  });
});
