/** Text that describes the past names old things rightly. */

const PAST_DOCUMENT =
  /(?:^|[/_. -])(?:change[-_ ]?(?:logs?|sets?)|changes|history|news|releases?|release[-_ ]?notes?|what'?s[-_ ]?new|migrat(?:e|ing|ion)|migration[-_ ]?guides?|upgrad(?:e|es|ing)|breaking|deprecations|blog|posts|adrs?|rfcs?|versioned[-_]docs)(?:[/_. -]|$)/i;
const PAST_HEADING =
  /\b(?:change ?log|release notes?|what'?s new|breaking changes?|migrat(?:ion guide|\w+ (?:from|to))|upgrad(?:e guide|ing|e (?:from|to)))\b|^\W*(?:history|changes|unreleased|migration|migrating|upgrade)\W*$|^\W*(?:(?:version |v)\d+\.\d+|\d+\.\d+\.\d+\W*(?:\d|$))/i;
const PAST_SENTENCE =
  /\b(?:(?:was|were|been) (?:removed|renamed|replaced|dropped)|(?:removed|renamed|added|changed) in (?:version )?v?\d|formerly|previously (?:called|named|known)|used to be|no longer (?:exists?|supported|available|accepted)|version(?:changed|added|removed))\b/i;

export const isPastDocument = (path: string): boolean => PAST_DOCUMENT.test(path);
export const isPastHeading = (heading: string): boolean => PAST_HEADING.test(heading);
export const isPastSentence = (text: string): boolean => PAST_SENTENCE.test(text);
