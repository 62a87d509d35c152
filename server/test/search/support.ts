import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { skipForMissing } from '../../../client/test/support/programs';
import { downloadModel } from '../../src/operations/search/download';
import { MODEL } from '../../src/operations/search/model-files';

export const modelDir = path.join(
  process.env.CALLSCOPE_TEST_SERVERS ?? path.join(os.homedir(), '.cache/callscope-ci'),
  'models',
  MODEL,
);

/** Has the real model in `modelDir` for the enclosing `describe`. It is downloaded once. */
export function withModel() {
  before(async function () {
    this.timeout(10 * 60_000);
    try {
      await downloadModel({ folder: modelDir, replace: true, onStep: () => undefined });
    } catch (error) {
      skipForMissing(
        this,
        `${MODEL} (${error.message})`,
        `callscope search x --download-model --model-dir ${modelDir}`,
      );
    }
  });
}

/** Stands in for the model hub, on loopback, for the enclosing `describe`. `answer` may be replaced for one test. */
export function withHub() {
  const serveFile = (file, response) => response.end(fs.readFileSync(path.join(modelDir, file)));
  const hub = { url: '', asked: [], serveFile, answer: serveFile };
  const server = http.createServer(({ url }, response) => {
    const file = url.replace(`/${MODEL}/resolve/main/`, '');
    hub.asked.push(file);
    hub.answer(file, response);
  });
  before(async () => {
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    hub.url = `http://127.0.0.1:${server.address().port}`;
  });
  beforeEach(() => Object.assign(hub, { asked: [], answer: serveFile }));
  after(() => server.close().closeAllConnections());
  return hub;
}

/** None of the words of the questions about it stand in their answers. */
export const shop = {
  'src/billing.ts': `
/** Gives the customer their money back for an order. */
export function refund(order: string) {
  return zq(order);
}
function zq(o: string) {
  return o;
}
/** Adds the sales tax to a price. */
export function gross(price: number) {
  return price * 1.2;
}
`,
  'src/images.py': `
def thumbnail(picture):
    """Shrinks a picture to a small preview."""
    return picture
`,
  'src/mail.go': `package mail

// Notify sends an email to a user.
func Notify(address string) {}
`,
};

export const idsOf = (answer) => answer.result.symbols.items.map(({ id }) => id);
export const codesOf = (answer) => answer.doubts.map(({ code }) => code);
