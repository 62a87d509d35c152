import type { Grammar } from '../../server/src/extract/extractor';
import { finishFile, readerOf } from './handlers';
import { repair } from './repairs';

export { markupGrammars } from './markup';

const script = (typed: boolean): Grammar => ({
  read(facts) {
    const reader = readerOf(facts, typed);
    reader.readAll(facts.tree.root.children);
    finishFile(reader);
  },
  repair,
});

export const typescript = script(true);
export const javascript = script(false);
