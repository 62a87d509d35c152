import type * as vscode from 'vscode';
import type { GraphMessage } from '../../../server/src/model/pages/explorer';
import type { SymbolRef } from '../../../server/src/model/protocol';
import type { Server } from '../server';
import { reasonOf } from '../text';
import { PagePanel } from './panel';

/** Returns a function that shows the graph: at a symbol's impact, or else the map. */
export function explorer(context: vscode.ExtensionContext, server: Server): (subject?: SymbolRef) => void {
  let request = 0;
  let symbolId: string | undefined;
  const panel = new PagePanel<GraphMessage>(context, server, {
    name: 'explorer',
    title: 'Graph',
    async load(token) {
      const asked = request;
      const answer = await server.request('callscope/editor/graph', { symbolId }, token);
      if (!answer.result) throw new Error(reasonOf(answer));
      // From here on, the page knows what the user is looking at.
      if (asked === request) symbolId = undefined;
      return { type: 'graph', graph: answer.result, doubts: answer.doubts, request: asked };
    },
  });
  return (subject) => {
    request++;
    symbolId = subject?.id;
    panel.show();
  };
}
