/** Frameworks whose pages are files. */
import type { Framework, Rule } from '../../../model/rules';
import { HTTP_METHODS, loaded } from './loaded';

const NUXT_TOP = '/{,app/,src/,shared/,layers/*/,layers/*/app/}';

const nitro = (top: string): Rule[] => [
  loaded(`${top}{api,routes,middleware,plugins,tasks}/**/*`, 'default', 'a handler that Nitro loads'),
  {
    files: `${top}utils/**`,
    exported: '*',
    is: 'possible',
    reason: 'in a folder that Nitro imports from by name',
  },
];

export const sites: Framework[] = [
  {
    name: 'Nuxt',
    packages: 'nuxt',
    rules: [
      loaded(
        `${NUXT_TOP}{{middleware,plugins,modules,composables,utils,stores,pages,layouts,components}/**/*,app,error,app.config,router.options}`,
        'default',
        'loaded by Nuxt',
      ),
      {
        files: `${NUXT_TOP}{composables,utils,stores,modules}/**`,
        exported: '*',
        is: 'possible',
        reason: 'in a folder that Nuxt imports from by name',
      },
      loaded('/{,src/}store/**/*', '*', "a module of Nuxt 2's store"),
      ...nitro(`${NUXT_TOP}server/`),
    ],
  },
  { name: 'Nitro', packages: 'nitropack nitro', rules: nitro('/{,server/,src/}') },
  {
    name: 'Vue',
    packages: 'vue-class-component vue-property-decorator vue-facing-decorator nuxt-property-decorator',
    rules: [{ annotated: 'Watch Hook Provide*', is: 'hook', reason: 'called by Vue' }],
  },
  {
    name: 'Lit',
    packages: 'lit lit-element',
    rules: [{ annotated: 'customElement', is: 'entry', reason: 'a custom element' }],
  },
  {
    name: 'SvelteKit',
    packages: '@sveltejs/kit',
    rules: [
      loaded(
        '/src/routes/**/\\+{page,layout}{,.server}',
        'load actions entries config',
        'loaded by SvelteKit',
      ),
      loaded('/src/routes/**/\\+server', `${HTTP_METHODS} fallback entries config`, 'a SvelteKit endpoint'),
      loaded(
        '/src/hooks{,.server,.client}{,/index}',
        'handle handleError handleFetch handleValidationError init reroute transport getSession externalFetch',
        'a hook of SvelteKit',
      ),
      loaded('/src/params/*', 'match', 'a matcher of route parameters'),
    ],
  },
  {
    name: 'Astro',
    packages: 'astro',
    rules: [
      loaded('/src/{pages/**/*,{middleware,actions}{,/index},content{.,/}config}', '*', 'loaded by Astro'),
      { files: '/src/pages/**/*.astro', exported: 'getStaticPaths', is: 'entry', reason: 'called by Astro' },
    ],
  },
  {
    name: 'Gatsby',
    packages: 'gatsby',
    rules: [loaded('/src/{html,{pages,templates,api}/**/*}', '*', 'loaded by Gatsby')],
  },
  {
    name: 'Docusaurus',
    packages: '@docusaurus/core',
    rules: [loaded('/{sidebars,src/{pages,theme}/**/*}', '*', 'loaded by Docusaurus')],
  },
];
