import type { HoleRules } from '../../model/holes';

export const holes: HoleRules = {
  // Any other prefix may be an alias that a bundler's configuration computes.
  modules: /^(?:\.\.?(?:\/|$)|[@~]\/|@?[\w-]+\/)(?!.*[!?])/,
  exports: 'qualified',
  members: {
    universal:
      /^(?:toString|toLocaleString|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|constructor|call|apply|bind)$/,
  },
  openModule:
    /\bexports\s*(?:\[|[,)])|=\s*(?:module\.)?exports\b|\bdeclare (?:module|namespace|global)\b|<script\b|^\s*define\(/m,
  openClass:
    /Object\.(?:assign|definePropert\w+|setPrototypeOf)\(\s*(?:this|\w+\.prototype)|\bthis\[[^\n]*\]\s*=(?!=)|\.prototype\s*[[=,)]|new Proxy\(|[mM]ixins?\(|\[\w+: string\]:/,
};
