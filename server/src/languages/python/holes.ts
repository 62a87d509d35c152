import type { HoleRules } from '../../model/holes';
import { withoutHookFor } from './lazy-names';

export const holes: HoleRules = {
  modules: /./,
  exports: 'qualified',
  members: { universal: /^__|^mro$/ },
  openModule:
    /^def __getattr__|^__getattr__\s*=|\b(?:globals|locals|vars)\(\)|\bexec\(|\bsys\.modules\[|^__path__|global_enum|_convert_\(/m,
  withoutHookFor,
  openClass:
    /\bdef __getattr(?:ibute)?__|\b__getattr__\s*=|\bsetattr\(|__dict__|\bmetaclass=(?!(?:abc\.)?ABCMeta)|\bdef __new__|\b__class__\s*=[^=]/,
};
