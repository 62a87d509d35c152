import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

export const BOT = 'github-actions[bot]';
export const TOKEN = 'a-test-token';
const NOT_ACCESSIBLE = [403, { message: 'Resource not accessible by integration' }];

/** What GitHub's REST documentation says of the calls that the Action makes, for pull request 7 of `acme/shop`. */
export class GitHub {
  url;
  comments = [];
  /** `METHOD path`, from the repository on. */
  requests = [];
  /** By login. The roles `maintain` and `triage` come as `write` and `read`. */
  permissions = { owner: 'admin', writer: 'write', reader: 'read' };
  readOnly = false;
  /** Whose personal token it is, if anyone's. */
  person;
  /** Given a request, it may return the reply to make instead. */
  intercept = () => undefined;
  private lastId = 0;
  private readonly server = http.createServer(async (request, response) => {
    const [status, body, headers] = this.reply(request, await text(request));
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(body && JSON.stringify(body));
  });

  constructor(public commits) {}

  async listen() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  close() {
    this.server.closeAllConnections();
    this.server.close();
  }

  add(login, body) {
    const comment = { id: ++this.lastId, user: login && { login }, body, author_association: 'MEMBER' };
    this.comments.push(comment);
    return comment;
  }

  get writes() {
    return this.requests.filter((it) => !it.startsWith('GET'));
  }

  private reply({ method, url, headers }, sent) {
    const { pathname, searchParams } = new URL(url, this.url);
    const route = `${method} ${decodeURIComponent(pathname).replace('/repos/acme/shop', '')}`;
    this.requests.push(route);
    if (headers.authorization !== `token ${TOKEN}`) return [401, { message: 'Bad credentials' }];
    const instead = this.intercept(route);
    if (instead) return instead;
    if (method !== 'GET' && this.readOnly) return NOT_ACCESSIBLE;
    const { body } = JSON.parse(sent || '{}');
    if (body && [...body].length > 65_536) {
      const errors = [{ field: 'body', message: 'body is too long (maximum is 65536 characters)' }];
      return [422, { message: 'Validation Failed', errors }];
    }

    if (route === 'GET /user') return this.person ? [200, { login: this.person }] : NOT_ACCESSIBLE;
    if (route === 'GET /pulls/7')
      return [200, { base: { sha: this.commits.base }, head: { sha: this.commits.head } }];
    if (route === 'GET /issues/7/comments') return this.page(pathname, searchParams);
    if (route === 'POST /issues/7/comments') return [201, this.add(this.person ?? BOT, body)];
    const permission = this.permissions[/^GET \/collaborators\/(.+)\/permission$/.exec(route)?.[1]];
    if (permission) return [200, { permission }];
    const comment = this.comments.find(({ id }) => route === `${method} /issues/comments/${id}`);
    if (comment && method === 'PATCH') return [200, Object.assign(comment, { body })];
    if (!comment || method !== 'DELETE') return [404, { message: 'Not Found' }];
    this.comments = this.comments.filter((it) => it !== comment);
    return [204];
  }

  private page(pathname, query) {
    const size = Math.min(100, Number(query.get('per_page') ?? 30));
    const page = Number(query.get('page') ?? 1);
    const link = `<${this.url}${pathname}?per_page=${size}&page=${page + 1}>; rel="next"`;
    const items = this.comments.slice((page - 1) * size, page * size);
    return [200, items, page * size < this.comments.length ? { link } : {}];
  }
}
