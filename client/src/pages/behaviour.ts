import * as vscode from 'vscode';
import {
  FROM_BEHAVIOUR,
  type FromBehaviour,
  type ToBehaviour,
} from '../../../server/src/model/pages/behaviour';
import type { Server } from '../server';
import { PagePanel } from './panel';

const MODES_AT_A_TIME = 20;
const MEMBERS = 100;

export function registerBehaviourPage(context: vscode.ExtensionContext, server: Server): void {
  let limit = MODES_AT_A_TIME;
  const page: PagePanel<ToBehaviour, FromBehaviour> = new PagePanel(context, server, {
    name: 'behaviour',
    title: 'Test Behaviour',
    load: async (token) => ({
      type: 'answer',
      answer: await server.ask('modes', { limit, leading: MEMBERS, plot: true }, token),
    }),
    messages: {
      checks: FROM_BEHAVIOUR,
      async receive({ type }) {
        if (type === 'more') limit += MODES_AT_A_TIME;
        else if (type === 'capture') await vscode.commands.executeCommand('callscope.captureCoverage');
        else await vscode.commands.executeCommand('callscope.importCoverage');
        page.refresh();
      },
    },
  });
  context.subscriptions.push(
    vscode.commands.registerCommand('callscope.showTestBehaviour', () => page.show()),
  );
}
