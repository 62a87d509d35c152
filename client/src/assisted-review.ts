/** `Review Changes with a Model`: the server runs the stages, and the editor's own model answers them. */
import * as vscode from 'vscode';
import {
  type AssistSummary,
  type ChatReply,
  type ChatRequest,
  DEFAULT_CAPS,
  type Doubt,
  WHAT_IS_SENT,
} from '../../server/src/model/protocol';
import { pickChange } from './change-picker';
import type { Server } from './server';
import { count, inert, messageOf } from './text';
import type { Views } from './views/views';

const TITLE = 'Review Changes with a Model';

/** Few tokens are longer, so a reply of more than this many characters a token has outrun its room. */
const LONGEST_TOKEN = 6;

/** The API has no system role, and can hold a reply neither to a schema nor to a length. */
async function chat(
  model: vscode.LanguageModelChat,
  { messages, maxTokens }: ChatRequest,
  cancelled: vscode.CancellationToken,
): Promise<ChatReply> {
  const { LanguageModelChatMessage: Message } = vscode;
  const stop = new vscode.CancellationTokenSource();
  const following = cancelled.onCancellationRequested(() => stop.cancel());
  try {
    const input = await model.countTokens(messages.map(({ content }) => content).join('\n'), stop.token);
    if (model.maxInputTokens > 0 && input > model.maxInputTokens)
      return { failure: `it takes ${model.maxInputTokens} tokens, and not ${input}`, tooLong: true };
    const sent = messages.map(({ role, content }) =>
      role === 'assistant' ? Message.Assistant(content) : Message.User(content),
    );
    const justification = 'To review your changes, as you asked.';
    let text = '';
    for await (const part of (await model.sendRequest(sent, { justification }, stop.token)).text) {
      text += part;
      if (stop.token.isCancellationRequested || text.length > maxTokens * LONGEST_TOKEN) break;
    }
    return input > 0
      ? { text, tokens: { input, output: await model.countTokens(text, stop.token) } }
      : { text };
  } catch (error) {
    return { failure: messageOf(error) };
  } finally {
    stop.cancel();
    following.dispose();
  }
}

async function modelsOffered(): Promise<vscode.LanguageModelChat[]> {
  // Some forks of VS Code lack the API.
  const { lm } = vscode as { lm?: Partial<typeof vscode.lm> };
  const models = (await lm?.selectChatModels?.()) ?? [];
  if (models.length > 0) return models;
  throw new Error(
    'This editor offers no language model. Add one to its chat, or run "callscope review --assist" with an endpoint of your own.',
  );
}

async function pickModel(models: vscode.LanguageModelChat[]): Promise<vscode.LanguageModelChat | undefined> {
  const choices = models.map((model) => ({
    label: inert(model.name),
    description: inert(model.vendor),
    model,
  }));
  return (await vscode.window.showQuickPick(choices, { title: TITLE, placeHolder: 'The model to ask' }))
    ?.model;
}

function readChoices() {
  const settings = vscode.workspace.getConfiguration('callscope.assist');
  return {
    maxTokens: settings.get<number>('maxTokens', DEFAULT_CAPS.tokens),
    maxSeconds: settings.get<number>('maxSeconds', DEFAULT_CAPS.seconds),
    otlp: settings.get('otlpEndpoint', '').trim(),
  };
}

async function isAgreed(
  model: vscode.LanguageModelChat,
  { maxTokens, maxSeconds, otlp }: ReturnType<typeof readChoices>,
): Promise<boolean> {
  const question = inert(`Send code to ${model.name}, through ${model.vendor}?`);
  const spans = otlp === '' ? '' : ` Spans, which hold no code, go to ${otlp}.`;
  const detail = `Callscope will send ${WHAT_IS_SENT}. It stops at ${count(maxTokens, 'token')}, or after ${count(maxSeconds, 'second')}.${spans}`;
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Send')) !== undefined;
}

async function tell(
  { model, outcome, requests, resumed, claims, trace }: AssistSummary,
  doubts: Doubt[],
): Promise<void> {
  const actions = trace === undefined ? [] : ['Open Trace'];
  const standing = claims.made - claims.refuted - claims.unverified;
  const checked =
    claims.made > 0
      ? `made ${count(claims.made, 'claim')}, of which ${standing} passed the checks`
      : 'made no claims';
  const verdict = outcome === 'finished' && requests + resumed > 0 ? [`${model} ${checked}.`] : [];
  const text = inert(
    [...verdict, ...doubts.map(({ message }) => message)].join(' ') ||
      'Nothing has changed, so the model was asked nothing.',
  );
  const chosen = await (outcome === 'finished'
    ? vscode.window.showInformationMessage(text, ...actions)
    : vscode.window.showWarningMessage(text, ...actions));
  if (chosen && trace !== undefined) await vscode.window.showTextDocument(vscode.Uri.file(trace));
}

export async function reviewWithModel(server: Server, views: Views): Promise<void> {
  const models = await modelsOffered();
  const change = await pickChange(server);
  const model = change && (await pickModel(models));
  const choices = readChoices();
  if (!model || !(await isAgreed(model, choices))) return;
  const params = { ...change, ...choices, model: model.name, destination: model.vendor };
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
  if (summary) void tell(summary, doubts);
}
