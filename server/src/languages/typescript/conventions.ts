/** Files whose exports a tool or a platform loads without an import. */
export interface Convention {
  /** Completes "It is …". */
  reason: string;
  /** Tested on the path from the package's folder, without the extension. */
  files: RegExp;
  /** It holds when one of these is a dependency or lies beside the package.json; with neither, always. */
  dependencies?: readonly string[];
  markers?: readonly string[];
}

export const CONVENTIONS: readonly Convention[] = [
  {
    reason: "a tool's configuration",
    // Below `src`, an `app.config.ts` is an ordinary module.
    files:
      /^(?!(.*\/)?(src|app|lib)\/)(.*\/)?([^/]+\.(config|conf)(\.[^/]+)?|\.[^/]+rc|(vitest|jest)\.(workspace|setup)|[gG](ulp|runt)file(\.[^/]+)?|(knex|danger|plop|\.pnpm)file|gatsby-(node|config|browser|ssr)|global[-.]?([sS]etup|[tT]eardown))$/,
  },
  {
    reason: "a tool's configuration",
    files: /(^|\/)\.(storybook|vitepress|vuepress|config)\/([^/]+|theme\/index)$/,
  },
  { reason: 'a Storybook story', files: /\.(stories|story)$/ },
  { reason: 'a mock that the test runner loads', files: /(^|\/)__mocks__\// },
  {
    reason: 'loaded by Next.js',
    dependencies: ['next'],
    files:
      /^(src\/)?(pages\/.+|middleware|proxy|instrumentation(-client)?|mdx-components|app\/(.+\/)?(page|layout|route|template|default|loading|(global-)?(error|not-found)|forbidden|unauthorized|sitemap|robots|manifest|(apple-)?icon\d?|(opengraph|twitter)-image\d?))$/,
  },
  {
    reason: 'loaded by SvelteKit',
    dependencies: ['@sveltejs/kit'],
    files: /^src\/(routes\/(.+\/)?\+[^/]+|hooks(\.(server|client))?|params\/[^/]+|service-worker(\/index)?)$/,
  },
  {
    reason: 'loaded by Remix or React Router',
    dependencies: ['@remix-run/dev', '@remix-run/react', '@react-router/dev'],
    files: /^app\/(root|routes|entry\.(client|server)|routes\/.+)$/,
  },
  {
    reason: 'loaded by Nuxt',
    dependencies: ['nuxt'],
    files: /^(app\/|src\/)?(server|middleware|plugins|modules|composables|utils|stores|pages|layouts)\//,
  },
  {
    reason: 'loaded by Astro',
    dependencies: ['astro'],
    files: /^src\/(pages\/.+|(middleware|actions)(\/index)?|content[./]config)$/,
  },
  { reason: 'loaded by Expo Router', dependencies: ['expo-router'], files: /^(src\/)?app\// },
  { reason: 'loaded by Gatsby', dependencies: ['gatsby'], files: /^src\/(pages|templates|api)\// },
  {
    reason: 'loaded by Docusaurus',
    dependencies: ['@docusaurus/core'],
    files: /^(sidebars|src\/(pages|theme)\/.+)$/,
  },
  {
    reason: "a platform's variant of a module",
    dependencies: ['react-native'],
    files: /\.(ios|android|native|web)$/,
  },
  {
    reason: 'a Vercel function',
    dependencies: ['vercel', '@vercel/node', '@vercel/functions'],
    markers: ['vercel.json'],
    files: /^(api(\/[^/_][^/]*)+|middleware)$/,
  },
  { reason: 'a Netlify function', files: /^netlify\/(edge-)?functions\/([^/]+|[^/]+\/index|([^/]+)\/\3)$/ },
  { reason: 'a Supabase function', files: /^supabase\/functions\/[^/]+\/index$/ },
  {
    reason: 'a serverless function',
    dependencies: ['wrangler', '@cloudflare/workers-types', '@netlify/functions'],
    markers: ['netlify.toml', 'wrangler.toml', 'wrangler.json', 'wrangler.jsonc'],
    files: /^functions\//,
  },
  {
    reason: 'a database migration or seed',
    dependencies: ['knex', 'kysely', 'typeorm', 'sequelize', 'node-pg-migrate', 'migrate-mongo'],
    files: /(^|\/)(migrations\/\d[^/]*|(seeds|seeders)\/[^/]+)$/,
  },
];
