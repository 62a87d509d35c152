import type { Framework } from '../../../model/rules';
import { HTTP_METHODS, loaded } from './loaded';

const APP = '/{src/,}app/**';
const SEGMENT = 'generateStaticParams generateMetadata generateViewport metadata viewport';

export const next: Framework = {
  name: 'Next.js',
  packages: 'next',
  rules: [
    loaded(`${APP}/{page,layout}{,.*}`, `default ${SEGMENT}`, 'a Next.js page or layout'),
    loaded(
      `${APP}/{template,default,loading,head,{global-,}error,{global-,}not-found,forbidden,unauthorized}{,.*}`,
      `default ${SEGMENT}`,
      'a part of a Next.js route',
    ),
    loaded(`${APP}/route{,.api}`, `${HTTP_METHODS} generateStaticParams`, 'a Next.js route handler'),
    loaded(
      `${APP}/{sitemap,robots,manifest,{icon,apple-icon,opengraph-image,twitter-image}{,[0-9]}}`,
      'default generateSitemaps generateImageMetadata generateStaticParams',
      "a Next.js site's metadata",
    ),
    loaded(
      '/{src/,}pages/**/*',
      'default getStaticProps getStaticPaths getServerSideProps reportWebVitals config middleware',
      'a Next.js page or API route',
    ),
    loaded('/{src/,}{middleware,proxy}{,.*}', 'default middleware proxy', 'Next.js middleware'),
    loaded(
      '/{src/,}instrumentation{,-client,.*}',
      'register onRequestError onRouterTransitionStart',
      "Next.js's instrumentation",
    ),
    loaded('/{src/,}mdx-components', 'useMDXComponents', "Next.js's MDX components"),
    loaded('/{src/,}i18n{,/request}', 'default', "next-intl's configuration"),
    { annotated: 'use-server', is: 'entry', reason: 'a server action' },
    { named: 'getInitialProps', kind: 'method', is: 'hook', reason: 'called by Next.js' },
    { files: '/{src/,}{app,pages}/**/*.mdx', exported: '*', is: 'entry', reason: 'a Next.js page' },
  ],
};
