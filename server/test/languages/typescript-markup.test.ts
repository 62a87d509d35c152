import assert from 'node:assert/strict';
import { withEditor } from '../lsp/harness';
import { checkEdits } from '../support/edits';
import { checkCalls, checkDead, snapshotOf } from '../support/engine';
import { folderWith } from '../support/folders';

const using = (name) => ({
  'package.json': JSON.stringify({ private: true, dependencies: { [name]: '1' } }),
});

describe('a Svelte component', () => {
  it('calls what its markup names', () =>
    checkCalls({
      ...using('@sveltejs/kit'),
      'src/lib/Row.svelte': `<script context="module">export function shared() {}</script><li />`,
      'src/lib/Row.svelte.ts': `export class Item { price() {} }`,
      'src/App.svelte': `
        <script module lang="ts">
        function once(...all: unknown[]) {}
        </script>
        <script lang="ts">
        import Row, { shared } from '$lib/Row.svelte';
        import { Item } from './lib/Row.svelte.js';
        export let done = () => {};
        const items: Item[] = [];
        let chosen = $state(new Item()); // -> Item
        function save() {}
        function tip(node: Element) {}
        $: doubled = once(shared()); // -> once, shared
        </script>
        <Row on:save|once={save} label="a {once('}')} b" {...once()} /> // -> Row, save, once, once
        <a onclick={save} use:tip in:tip|local={{ x: 1 }} {@attach tip}>it's</a> // -> save, tip, tip, tip
        {#if once(\`\${'{'}\`) < 1}{:else if once(/}/)}{/if} // -> once, once
        {#each items as item, at (once(item))}{item.price()}{/each} // -> once, Item.price
        {#each [] as { save }}{save()}{:else}{save()}{/each} // -> save
        {#await once() then save}{save()}{:catch tip}{tip()}{/await} // -> once
        {#snippet row(save)}{@const tip = once()}{save()}{tip()}{/snippet} // -> once
        {@render row()} {@html once()} {done()} <!-- {save()} --> // -> once
        {chosen.price()} // -> Item.price
        <Row let:save>{save()}</Row> // -> Row
        <style>a { color: save() }</style>`,
    }));

  it('reports what neither script nor markup uses', () =>
    checkDead({
      ...using('svelte'),
      'A.svelte': `
        <script>
        let { label = fallback() } = $props();
        let count = $state(0);
        const doubled = $derived.by(twice);
        function fallback() {}
        function twice() {}
        function onclick() {}
        export function reset() {}
        function stale() {} // dead: certain
        </script>
        <button {onclick}>stale {doubled}</button>`,
    }));

  it('refers to the store behind a dollar sign', async () => {
    const { graph } = await snapshotOf({
      'stores.js': 'export const user = writable();',
      'A.svelte': `<script>import { user } from './stores';</script>\n{$user.name}`,
    });
    const edges = graph.edgesTo(graph.symbolById('stores.js#user'));
    assert.deepEqual(
      edges.map(({ from, line, kind }) => [from.id, line, kind]),
      [['A.svelte#A', 2, 'reference']],
    );
  });
});

describe('a page', () => {
  it('keeps what its scripts and inline handlers use', () =>
    checkDead({
      'package.json': '{ "private": true }',
      'classic.js': `
        function clicked() {}
        function linked() {}
        function started() {}
        function alpine() {}
        function spare() {} // dead: likely`,
      'src/app.js': `
        export function mount() {}
        export function inTemplate() {} // dead: likely
        export function bound() {} // dead: likely
        export function stale() {} // dead: certain`,
      'index.html': `
        <script src="classic.js"></script>
        <script type="module">import { mount } from '/src/app.js'; mount();</script>
        <script>{% if a %} started({{ user|json }}); {% endif %} function own() {}</script>
        <script type="text/x-template"><p>{{ inTemplate() }}</p></script>
        <b click.delegate="bound" title="stale">stale()</b>
        <a href="javascript:linked()" ONCLICK="if (a < 1) clicked(); return false" x-init="alpine()">spare</a>`,
    }));

  it('sees the names of a classic script that also uses CommonJS', () =>
    checkDead({
      'package.json': '{ "private": true }',
      'guarded.js': `function remote() { if (window.process) require('electron'); }`,
      'dual.js': `function sum() {}\nif (typeof module !== 'undefined') module.exports = {};`,
      'renderer.js': `const fs = require('fs');\nfunction save() {} // dead: likely`,
      'server.js': `const fs = require('fs');\nfunction stale() {} // dead: certain`,
      'index.html': '<script src="renderer.js?v=2"></script><a onclick="remote(sum(), save())"></a>',
    }));

  it('is linked when it is Astro or MDX', () =>
    checkCalls({
      ...using('astro'),
      'lib.tsx': `export function load() {}\nexport function Chart() {}\nexport function track() {}`,
      'Card.astro': '<slot />',
      'Home.astro': `
        ---
        import Card from './Card.astro';
        import { load, Chart } from './lib';
        const posts: string[] = load(); // -> load
        ---
        <Card title={load()}> // -> Card, load
          {posts.map((post) => <p>It's <Chart /></p>)} // -> Chart
        </Card>
        <script>import { track } from './lib'; track();</script> // -> track`,
      'Post.mdx': `
        ---
        title: <Chart />
        ---
        import {
          Chart, load,
        } from './lib'

        Don't write \`<Chart />\`, but <Chart data={load()} /> // -> Chart, load

        \`\`\`js
        import { track } from './lib'
        {load()}
        \`\`\``,
    }));

  it('is read to its end however it is cut short', async () => {
    const text = `<script lang="ts">let a = \`\${1}\`</script><template><a :b="c(" {...d} e='{{ f }}' {#each g as}{{ h }} @if (i) {</template><style>v-bind(</style>`;
    const files = ['vue', 'svelte', 'astro', 'mdx', 'html'].flatMap((extension) =>
      Array.from({ length: text.length / 7 }, (_, at) => [`a${at}.${extension}`, text.slice(0, 7 * at + 7)]),
    );
    const snapshot = await snapshotOf(Object.fromEntries(files));
    assert.deepEqual(
      [...snapshot.files.values()].map(({ skipped }) => skipped),
      files.map(() => undefined),
    );
  });

  it('offers a language server none of its calls', async () => {
    const code = 'export class A { run() {} }\nexport const f = (a) => a.run();';
    const snapshot = await snapshotOf({ 'a.js': code, 'B.vue': `<script>${code}</script>` });
    assert.deepEqual(
      ['a.js', 'B.vue'].map((file) => snapshot.openSitesIn(file).length),
      [1, 0],
    );
  });
});

describe('a component in the editor', () => {
  it('has lenses and warnings where its functions are', async () => {
    const script = '<script>\n  function save() {}\n  function stale() {}\n</script>';
    const root = folderWith({
      ...using('vue'),
      'Form.vue': `${script.replace('script', 'script setup')}<template><a @click="save" /></template>`,
      'Form.svelte': `${script}<a onclick={save} />`,
      'main.js': `import A from './Form.vue'; import B from './Form.svelte'; new A(); new B();`,
    });
    await withEditor(root, {}, async (editor) => {
      for (const file of ['Form.vue', 'Form.svelte']) {
        const textDocument = { uri: editor.uri(file) };
        const lenses = await editor.request('textDocument/codeLens', { textDocument });
        const resolved = await Promise.all(lenses.map((lens) => editor.request('codeLens/resolve', lens)));
        assert.deepEqual(
          resolved.map(({ range, command }) => `${range.start.line} ${command.title}`),
          ['0 1 caller', '1 1 caller', '2 0 callers'],
        );
        await editor.sees(
          () =>
            editor.diagnostics.get(textDocument.uri)?.map(({ range, severity }) => [range.start, severity]),
          [[{ line: 2, character: 11 }, 2]],
        );
      }
    });
  });
});

describe('an incremental index of components', () => {
  const component = (name) => `import { Component } from '@angular/core';
    @Component({ templateUrl: './list.html' }) export class List { ${name}() {} }`;
  const EDITS = {
    'adding a global component': { 'components/Row.vue': '<template><tr /></template>' },
    'adding its namesake': { 'other/Row.vue': '<template><td /></template>' },
    'switching auto-imports on': using('nuxt'),
    'renaming a component': { 'other/Row.vue': null, 'other/Cell.vue': '<template><td /></template>' },
    'switching to Angular': using('@angular/core'),
    'giving the template an owner': { 'list.ts': component('save') },
    'renaming its method': { 'list.ts': component('store') },
    'editing the template': { 'list.html': '<a (click)="store()"></a>' },
  };

  it('equals a fresh one after each edit', () =>
    checkEdits(
      {
        ...using('vue'),
        'App.vue': '<template><Row :a="useCart()" /></template>',
        'use.ts': 'export function useCart() {}',
        'list.html': '<a (click)="save()"></a>',
      },
      EDITS,
    ));
});

describe('a test of a Vue component', () => {
  it('may reach what the script keeps to itself', () =>
    checkDead({
      ...using('vue'),
      'A.vue':
        '<script setup>\nfunction reset() {} // dead: likely\nfunction gone() {} // dead: certain\n</script>',
      'A.test.ts': "import A from './A.vue';\n(mount(A).vm as any).reset();\nother.gone();",
    }));
});
