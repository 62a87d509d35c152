import { DATA_ELEMENT, TO_EXPLORER, type GraphMessage } from '../../server/src/model/pages/explorer';
import { isOneOf, type ToAnyPage } from '../../server/src/model/pages/messages';
import { element } from '../common/dom';
import { connect } from '../common/host';
import '../common/theme.css';
import { Explorer } from './explorer';
import './style.css';

const notice = element('p', { class: 'notice', role: 'alert' }, 'Reading the graph…');
document.body.append(notice);
let explorer: Explorer | undefined;

/** After a failure the last graph stays, under the reason. */
function receive(message: GraphMessage | ToAnyPage): void {
  notice.hidden = message.type === 'graph';
  if (message.type === 'failed') notice.textContent = message.reason;
  else if (explorer) explorer.receive(message);
  else explorer = new Explorer(message, host);
}

const host = connect(TO_EXPLORER, receive);
if (!host) {
  const written: unknown = JSON.parse(document.getElementById(DATA_ELEMENT)?.textContent ?? 'null');
  receive(isOneOf(TO_EXPLORER, written) ? written : { type: 'failed', reason: 'This page holds no graph.' });
}
