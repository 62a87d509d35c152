import type { HoleRules } from '../../model/holes';

/** Only for Java: in the other languages, an extension from any library may add a member. */
export const javaHoles: HoleRules = {
  members: { universal: /^(?:toString|equals|hashCode|getClass|clone|finalize|wait|notify|notifyAll)$/ },
  openClass: /\bimport lombok\b|\b(?:data|case) class\b|\brecord\s+\w+\s*[(<]/,
};
