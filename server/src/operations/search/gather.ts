/** Chooses the mode, gets the model if the user asked for that, and has the thread rank. */
import os from 'node:os';
import path from 'node:path';
import { widened } from '../../analysis/search/widen';
import type { ModelFiles, Ranking } from '../../jobs/search/requests';
import type { Doubt, Scope } from '../../model/answer';
import type { SearchMode } from '../../model/search';
import { type Session, UsageError } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { downloadModel } from './download';
import { downloadedModel, MODEL, modelIn, usualModelFolder } from './model-files';
import { Searcher } from './searcher';

export interface SearchQuestion {
  text: string;
  mode?: SearchMode;
  scope: Scope;
  downloadModel?: boolean;
  modelDir?: string;
  wait?: number;
}

export interface Found extends Ranking {
  snapshot: Snapshot;
  mode: SearchMode;
  /** Why the mode is `words` though none was asked for. */
  fallback?: Doubt;
}

const HOW_TO_GET =
  `\`callscope search <text> --download-model\` gets ${MODEL} (24 MB) from huggingface.co once, ` +
  'as does "Callscope: Search Code" in the editor; --model-dir names a folder that holds it.';

const noModel = (cause: string): Doubt => ({ code: 'no-model', message: `${cause} ${HOW_TO_GET}` });
const unusable = (message: string): Doubt => ({ code: 'unusable-model', message });

function chosenFolder({ modelDir = process.env.CALLSCOPE_MODEL_DIR }: SearchQuestion): string | undefined {
  return modelDir ? path.resolve(modelDir.replace(/^~(?=$|[/\\])/, os.homedir)) : undefined;
}

function modelFor(chosen: string | undefined, session: Session): ModelFiles | Doubt {
  if (chosen === undefined)
    return (
      downloadedModel(usualModelFolder(session.dataFolder)) ?? noModel('Search by meaning needs a model.')
    );
  const found = modelIn(chosen);
  return typeof found === 'string' ? unusable(`${found} --download-model puts the model there.`) : found;
}

/** A doubt says why the mode that was asked for, or the folder that was chosen, cannot be used. */
export async function gatherSearch(
  question: SearchQuestion,
  session: Session,
  signal?: AbortSignal,
): Promise<Found | Doubt> {
  const { text, scope, mode = 'hybrid', wait = Infinity } = question;
  const chosen = chosenFolder(question);
  if (question.downloadModel && (chosen === undefined || typeof modelIn(chosen) === 'string')) {
    const folder = chosen ?? usualModelFolder(session.dataFolder);
    await session.withProgress('downloading', (onStep) =>
      downloadModel({ folder, replace: chosen === undefined, signal, onStep }),
    );
  }
  const snapshot = session.latest ?? (await session.refresh());
  const searchBy = async (used: SearchMode, model?: ModelFiles): Promise<Found> => {
    const ranking = await Searcher.of(session).search(
      snapshot,
      { text, scope, mode: used, model },
      wait * 1000,
      signal,
    );
    const matches = used === 'hybrid' ? widened(snapshot, ranking.matches) : ranking.matches;
    return { ...ranking, matches, snapshot, mode: used };
  };
  if (mode === 'words') return searchBy('words');

  const model = modelFor(chosen, session);
  const found =
    'code' in model
      ? model
      : await searchBy(mode, model).catch((error: unknown) => {
          if (!(error instanceof UsageError)) throw error;
          return chosen === undefined ? noModel(error.message) : unusable(error.message);
        });
  const mayFallBack = question.mode === undefined && chosen === undefined;
  return 'code' in found && mayFallBack ? { ...(await searchBy('words')), fallback: found } : found;
}
