import * as vscode from 'vscode';
import type { Place } from '../../../server/src/model/protocol';
import { locate } from '../locate';
import type { Server } from '../server';
import { pickSearchRow } from './picker';

const MODEL_DIR = 'callscope.search.modelDir';

async function agreesToDownload(): Promise<boolean> {
  const folder = vscode.workspace.getConfiguration().get<string>(MODEL_DIR);
  const detail =
    `Callscope will download Xenova/all-MiniLM-L6-v2 (24 MB) from huggingface.co, once${folder ? `, into ${folder}` : ''}. ` +
    'The model runs on this machine, and none of your code is sent anywhere.';
  const message = 'Download a model to search by meaning?';
  return (
    (await vscode.window.showInformationMessage(message, { modal: true, detail }, 'Download')) === 'Download'
  );
}

async function download(server: Server): Promise<void> {
  const title = 'Callscope: downloading the search model';
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  await vscode.window.withProgress(options, async (progress, token) => {
    let reported = 0;
    const following = server.onDidChangeState(() => {
      if (typeof server.state === 'string' || server.state.progress.phase !== 'downloading') return;
      const percent = (100 * server.state.progress.done) / server.state.progress.total;
      progress.report({ increment: percent - reported });
      reported = percent;
    });
    try {
      await server.ask('search', { text: 'code', mode: 'words', limit: 0, downloadModel: true }, token);
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
    } finally {
      following.dispose();
    }
  });
}

async function chooseFolder(): Promise<void> {
  const [folder] =
    (await vscode.window.showOpenDialog({
      title: 'Choose the folder with tokenizer.json and the ONNX model',
      canSelectFiles: false,
      canSelectFolders: true,
    })) ?? [];
  if (folder)
    await vscode.workspace
      .getConfiguration()
      .update(MODEL_DIR, folder.fsPath, vscode.ConfigurationTarget.Global);
}

async function open(server: Server, place: Place): Promise<void> {
  const { uri, range } = await locate(server, place);
  await vscode.window.showTextDocument(uri, { selection: range });
}

/** After the user has seen to a model, the quick pick comes back with what they had typed. */
export async function searchCode(server: Server, initial?: unknown): Promise<void> {
  const picked = await pickSearchRow(server.ask, typeof initial === 'string' ? initial : '');
  if (!picked) return;
  const { hit, action } = picked.row;
  if (hit) return open(server, hit);
  if (action === 'choose') await chooseFolder();
  else if (await agreesToDownload()) await download(server);
  return searchCode(server, picked.text);
}
