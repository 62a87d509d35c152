import { ranked } from '../../analysis/search/fusion';
import { wordScores } from '../../analysis/search/word-scores';
import { serveJob } from '../serve';
import { EntryStore } from './entry-store';
import { Meanings } from './meanings';
import type { Ranking, SearchRequest, SearchRequests } from './requests';

let store: EntryStore | undefined;
let meanings: Meanings | undefined;

function listed(): EntryStore {
  if (!store) throw new Error('The search thread was not given the list of files.');
  return store;
}

async function rank(
  files: EntryStore,
  { text, mode, scope, model }: SearchRequests['rank']['given'],
): Promise<Ranking> {
  files.writeIfWorthwhile();
  const all = files.entries();
  const entries = scope === 'all' ? all : all.filter(({ inTest }) => !inTest);
  const words = wordScores(entries, text);
  const state = { unread: files.unread(), cacheTrouble: files.cache.trouble };
  if (!model) return { ...state, ...ranked(entries, { text, mode }, words) };

  meanings = await Meanings.open(files.folder, model, meanings);
  meanings.prune(all);
  meanings.plan(entries, words);
  const similarities = await meanings.similaritiesTo(text, entries);
  return {
    ...state,
    ...ranked(entries, { text, mode }, words, similarities),
    embedded: meanings.progress,
    cacheTrouble: state.cacheTrouble ?? meanings.vectors.cache.trouble,
  };
}

serveJob(async ({ name, given }: SearchRequest) => {
  switch (name) {
    case 'list':
      if (store?.folder !== given.folder) store = new EntryStore(given.folder);
      return store.keepOnly(given.stamps);
    case 'read':
      for (const file of given) listed().read(file);
      return undefined;
    case 'rank':
      return rank(listed(), given);
    case 'embed':
      await meanings?.embedFor(given);
      return meanings?.progress ?? { done: 0, total: 0 };
  }
});
