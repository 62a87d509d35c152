/** `Review Changes with a Model`: the server runs the stages, and the editor's own model answers them. */
import * as vscode from 'vscode';
import {
  type AssistSummary,
  type ChatReply,
  type ChatRequest,
  WHAT_IS_SENT,
} from '../../server/src/model/protocol';
import { pickChange } from './change-picker';
import type { Server } from './server';
import { count, inert, messageOf } from './text';
import type { Views } from './views/views';

const TITLE = 'Review Changes with a Model';

/** The API has no system role, and cannot hold a reply to a schema. */
async function chat(
  model: vscode.LanguageModelChat,
  { messages }: ChatRequest,
  token: vscode.CancellationToken,
): Promise<ChatReply> {
  const { LanguageModelChatMessage: Message } = vscode;
  try {
    const sent = messages.map(({ role, content }) =>
      role === 'assistant' ? Message.Assistant(content) : Message.User(content),
    );
    const response = await model.sendRequest(
      sent,
      { justification: 'To review your changes, as you asked.' },
      token,
    );
    let text = '';
    for await (const part of response.text) text += part;
    return { text };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

/** Choosing a model is the consent, so the list says what it will be sent. */
async function pickModel(): Promise<vscode.LanguageModelChat | undefined> {
  // Some forks of VS Code lack the API.
  const { lm } = vscode as { lm?: Partial<typeof vscode.lm> };
  const models = (await lm?.selectChatModels?.()) ?? [];
  if (models.length === 0)
    throw new Error(
      'This editor offers no language model. Add one to its chat, or run "callscope review --assist" with an endpoint of your own.',
    );
  const choices = models.map((model) => ({
    label: inert(model.name),
    description: inert(model.vendor),
    model,
  }));
  const { model } =
    (await vscode.window.showQuickPick(choices, { title: TITLE, placeHolder: 'The model to ask' })) ?? {};
  if (!model) return undefined;
  const question = inert(`Send code to ${model.name}, through ${model.vendor}?`);
  const isAgreed = await vscode.window.showWarningMessage(
    question,
    { modal: true, detail: `Callscope will send ${WHAT_IS_SENT}.` },
    'Send',
  );
  return isAgreed ? model : undefined;
}

async function tell(
  { model, outcome, claims, trace }: AssistSummary,
  cause: string | undefined,
): Promise<void> {
  const actions = trace === undefined ? [] : ['Open Trace'];
  const standing = claims.made - claims.refuted - claims.unverified;
  const chosen = await (outcome === 'finished'
    ? vscode.window.showInformationMessage(
        inert(`${model} made ${count(claims.made, 'claim')}, of which ${standing} passed the checks.`),
        ...actions,
      )
    : vscode.window.showWarningMessage(inert(cause ?? outcome), ...actions));
  if (chosen && trace !== undefined) await vscode.window.showTextDocument(vscode.Uri.file(trace));
}

export async function reviewWithModel(server: Server, views: Views): Promise<void> {
  const change = await pickChange(server);
  const model = change && (await pickModel());
  if (!model) return;
  const caps = vscode.workspace.getConfiguration('callscope.assist');
  const params = {
    ...change,
    model: model.name,
    destination: model.vendor,
    maxTokens: caps.get<number>('maxTokens'),
    maxSeconds: caps.get<number>('maxSeconds'),
  };
  const progress = {
    location: vscode.ProgressLocation.Notification,
    title: inert(`Callscope is asking ${model.name}`),
    cancellable: true,
  };
  const result = await vscode.window.withProgress(progress, (_, token) =>
    server
      .lending(
        model.name,
        (request, cancel) => chat(model, request, cancel),
        () => server.request('callscope/editor/assist', params, token),
      )
      .catch((error: unknown) => {
        if (!token.isCancellationRequested) throw error;
      }),
  );
  if (!result) return;
  await views.showChanges({ ...change, lastAssist: true });
  const { summary, doubts } = result;
  if (summary) void tell(summary, doubts.find(({ code }) => code === `assist-${summary.outcome}`)?.message);
}
