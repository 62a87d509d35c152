import type { Framework } from '../../../model/rules';

export const sphinx: Framework = {
  name: 'Sphinx',
  imports: 'sphinx docutils',
  rules: [{ kind: 'function', exported: 'setup', is: 'entry', reason: 'the start of a Sphinx extension' }],
};
