import { serveJob } from '../serve';
import { decompose, type Request } from './decompose';

serveJob((request: Request, report) => {
  let reported = -1;
  return decompose(request, (share) => {
    const done = Math.floor(100 * share);
    if (done !== reported) report({ done: (reported = done), total: 100 });
  });
});
