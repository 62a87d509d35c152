import type { HoleRules } from '../../model/holes';

export const holes: HoleRules = {
  modules: /./,
  members: { universal: /^__/ },
  openClass: /\bfunction __call(?:Static)?\b|@(?:method|mixin)\b/,
};
