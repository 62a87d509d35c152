import type { HoleRules } from '../../model/holes';

export const holes: HoleRules = {
  modules: /./,
  exports: 'bare',
  members: { universal: /^$/ },
  openModule: /^\/\/go:generate\b|^import "C"/m,
  openClass: /^\/\/go:generate\b/m,
};
