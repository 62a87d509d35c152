/** Runs git so that it writes nothing, fetches nothing, and starts no program that a repository configures. */
import { spawn } from 'node:child_process';
import type { Doubt } from '../../model/answer';
import { MachinePlaces } from '../../precise/places';

const SETTINGS: [key: string, value: string][] = [
  ['core.fsmonitor', 'false'],
  ['core.quotePath', 'false'],
  ['log.showSignature', 'false'],
];

/** Variables by which a hook or a wrapper would point git at another repository. The index is a hook's to choose. */
const REDIRECTS =
  /^GIT_(?:DIR|WORK_TREE|PREFIX|COMMON_DIR|EXTERNAL_DIFF|(?:NO|ICASE_)?GLOB_PATHSPECS|ICASE_PATHSPECS)$/;

export class GitFailure extends Error {}

export class Git {
  private settings = SETTINGS;

  private constructor(
    private readonly program: string,
    /** Paths that go in and come out count from here. It may lie below the top of the repository. */
    readonly folder: string,
  ) {}

  /** `roots` are folders from which no program may run. A doubt says why there is no repository. */
  static async open(folder: string, roots: readonly string[]): Promise<Git | Doubt> {
    const places = new MachinePlaces(roots, false);
    const [program] = places.programs(places.path, 'git');
    if (!program) return { code: 'git-missing', message: 'This needs git, which is not on PATH.' };
    const git = new Git(program, folder);
    try {
      if ((await git.text(['rev-parse', '--is-inside-work-tree'])).trim() !== 'true')
        throw new GitFailure('it has no working tree');
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      return { code: 'no-repository', message: `Git cannot read ${folder}: ${error.message}` };
    }
    const keys = (await git.textIfAny(['config', '-z', '--name-only', '--get-regexp', '^filter\\.'])) ?? '';
    const off = keys.split('\0').filter((key) => /\.(?:clean|smudge|process|required)$/.test(key));
    git.settings = [
      ...SETTINGS,
      ...off.map((key): [string, string] => [key, key.endsWith('required') ? 'false' : '']),
    ];
    return git;
  }

  /** Put `--end-of-options` before a revision, and `--` before paths. Rejects with what git said. */
  bytes(args: readonly string[], input = ''): Promise<Buffer> {
    const env: NodeJS.ProcessEnv = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTS.test(name))),
      GIT_NO_LAZY_FETCH: '1',
      GIT_ALLOW_PROTOCOL: '',
      GIT_OPTIONAL_LOCKS: '0',
      GIT_LITERAL_PATHSPECS: '1',
      GIT_TERMINAL_PROMPT: '0',
      LC_ALL: 'C',
    };
    const given = Number(env.GIT_CONFIG_COUNT) || 0;
    env.GIT_CONFIG_COUNT = String(given + this.settings.length);
    this.settings.forEach(([key, value], at) => {
      env[`GIT_CONFIG_KEY_${given + at}`] = key;
      env[`GIT_CONFIG_VALUE_${given + at}`] = value;
    });
    // A git older than 2.31 reads no settings from the environment.
    const child = spawn(this.program, ['-c', 'core.fsmonitor=false', ...args], {
      cwd: this.folder,
      env,
      windowsHide: true,
    });
    const [output, said]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => said.push(chunk));
    // Its exit code tells of a git that stopped reading.
    child.stdin.on('error', () => undefined).end(input);
    return new Promise((resolve, reject) => {
      child.once('error', (error) => reject(new GitFailure(error.message)));
      child.once('close', (code) => {
        const cause = Buffer.concat(said)
          .toString()
          .trim()
          .split('\n')[0]
          ?.replace(/^(?:fatal|error): /, '');
        if (code === 0) resolve(Buffer.concat(output));
        else reject(new GitFailure(cause === '' ? `git ${args[0]} failed` : cause));
      });
    });
  }

  async text(args: readonly string[], input?: string): Promise<string> {
    return (await this.bytes(args, input)).toString();
  }

  /** For a question to which git says no by failing. */
  textIfAny(args: readonly string[]): Promise<string | undefined> {
    return this.text(args).catch((error: unknown) => {
      if (error instanceof GitFailure) return undefined;
      throw error;
    });
  }

  async commitOf(revision: string): Promise<string | undefined> {
    if (/[\0\n]/.test(revision)) return undefined;
    return (
      await this.textIfAny(['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`])
    )?.trim();
  }

  async isShallow(): Promise<boolean> {
    return (await this.text(['rev-parse', '--is-shallow-repository'])).trim() === 'true';
  }

  /** By object id. One that is not here, as in a partial clone, is left out. */
  async blobs(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const found = new Map<string, Buffer>();
    if (ids.length === 0) return found;
    const output = await this.bytes(['cat-file', '--batch'], `${[...new Set(ids)].join('\n')}\n`);
    for (let at = 0; at < output.length;) {
      const end = output.indexOf('\n', at);
      const [id = '', , size] = output.toString('latin1', at, end).split(' ');
      at = end + 1;
      if (size === undefined) continue;
      found.set(id, output.subarray(at, at + Number(size)));
      at += Number(size) + 1;
    }
    return found;
  }
}
