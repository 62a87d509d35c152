import type { Framework } from '../../../model/rules';
import { loaded } from './loaded';

const COMPONENT =
  'react.**.Component react.**.PureComponent preact.**.Component preact.**.PureComponent React.*Component';
const LIFECYCLE = `render componentDid* componentWill* UNSAFE_componentWill* shouldComponentUpdate
  getSnapshotBeforeUpdate getDerivedStateFrom* getChildContext setState forceUpdate
  defaultProps propTypes displayName contextType contextTypes childContextTypes state`;

export const react: Framework = {
  name: 'React',
  packages: 'react preact',
  imports: 'react preact',
  rules: [
    { extends: COMPONENT, is: 'inert' },
    { within: { extends: COMPONENT }, named: LIFECYCLE, is: 'hook', reason: 'a lifecycle method of React' },
    {
      within: { extends: COMPONENT },
      named: 'getInitialProps fetchData navigationOptions',
      is: 'hook',
      reason: 'a static member that routers look for',
    },
  ],
};

export const reactRouter: Framework = {
  name: 'React Router',
  packages: '@remix-run/dev @remix-run/react @react-router/dev',
  rules: [
    loaded(
      '/app/{root,routes,entry.client,entry.server,routes/**/*}',
      '*',
      'loaded by Remix or React Router',
    ),
    {
      files: '/app/**',
      exported:
        'default loader clientLoader action clientAction meta links headers ErrorBoundary HydrateFallback shouldRevalidate',
      is: 'possible',
      reason: 'exported as by a route module',
    },
  ],
};

export const reactNative: Framework = {
  name: 'React Native',
  packages: 'react-native',
  rules: [loaded('*.{ios,android,native,web}', '*', "a platform's variant of a module")],
};

export const expo: Framework = {
  name: 'Expo Router',
  packages: 'expo-router',
  rules: [loaded('/{src/,}app/**/*', '*', 'loaded by Expo Router')],
};
