/** Which servers a language can use on this machine, and how each is started. */
import path from 'node:path';
import type { Doubt } from '../model/answer';
import type { Language } from '../model/language';
import type { Program, RunContext, ServerSetUp, ServerSpec } from '../model/servers';
import type { ServerStatus } from '../model/session';
import type { ServerChoices } from '../model/settings';
import { fieldOf } from './locations';
import type { MachinePlaces } from './places';

export type Launch = ServerSetUp & { command: string; args: string[] };

export interface Candidate {
  spec: ServerSpec;
  /** For people. */
  command: string;
  version?: string;
  identity: string;
  launch(context: Omit<RunContext, 'places'>): Launch;
}

export interface Search {
  /** The best first. */
  found: Candidate[];
  /** What to say when none was found, unless none is wanted. */
  missing?: Pick<ServerStatus, 'name' | 'install' | 'detail'>;
}

const flagOf = (argument: string): string => argument.split('=')[0] ?? '';

function candidateOf(spec: ServerSpec, program: Program, places: MachinePlaces): Candidate {
  const { command, args, version } = program;
  return {
    spec,
    command: command === process.execPath ? (args.at(-1) ?? command) : command,
    version,
    identity: [spec.name, version, program.identity].join(' '),
    launch(context) {
      const setUp = spec.setUp?.({ ...context, places }) ?? {};
      const more = setUp.args?.filter((it) => !args.map(flagOf).includes(flagOf(it))) ?? [];
      const env = { PATH: places.path.join(path.delimiter), ...program.env, ...setUp.env };
      return { ...setUp, command, args: [...args, ...more], env };
    },
  };
}

/** Of a server that nothing is known of, one can only tell that it is loading by the work that it reports. */
function unknownServer(name: string): ServerSpec {
  const underWay = new Set<unknown>();
  return {
    name,
    install: 'Check the command that was chosen for it.',
    locate: () => undefined,
    // Believing less costs a request, whereas believing more could make a wrong call certain.
    followsValues: true,
    graceMs: 1000,
    setUp() {
      underWay.clear();
      return { capabilities: { window: { workDoneProgress: true } } };
    },
    hear(method, params) {
      if (method !== '$/progress') return undefined;
      const kind = fieldOf(fieldOf(params, 'value'), 'kind');
      if (kind === 'begin') underWay.add(fieldOf(params, 'token'));
      if (kind === 'end') underWay.delete(fieldOf(params, 'token'));
      return { loading: underWay.size > 0 };
    },
  };
}

/** The user's own command. If it is a server that Callscope knows, it is set up and waited for as that one is. */
function commanded(specs: readonly ServerSpec[], words: readonly string[], places: MachinePlaces): Search {
  const [command = '', ...args] = words;
  const name = path.basename(command).replace(/\.exe$/i, '');
  const spec = specs.find(({ program }) => program?.test(name)) ?? unknownServer(name);
  // A path that the user gave is a choice, and so needs no trust.
  const program = places.programAt(
    path.isAbsolute(command) ? command : places.programs(places.path, name)[0],
  );
  const isFindable = path.isAbsolute(command) || path.basename(command) === command;
  if (program && isFindable) {
    const identity = [program.identity, ...args].join(' ');
    return { found: [candidateOf(spec, { ...program, args, identity }, places)] };
  }
  const install = `The command that was chosen, "${command}", must be on PATH or be an absolute path.`;
  return { found: [], missing: { name, install, detail: 'It was not found.' } };
}

export function candidatesFor(
  language: Language,
  choices: ServerChoices | undefined,
  places: MachinePlaces,
): Search {
  const known = language.servers?.candidates ?? [];
  const choice = choices?.[language.id];
  if (choice === 'off') return { found: [] };
  const named = known.filter(({ name }) => name === choice);
  if (choice !== undefined && named.length === 0) return commanded(known, [choice].flat(), places);

  const specs = choice === undefined ? known : named;
  const located = specs.flatMap((spec) => {
    const program = spec.locate(places);
    return program ? [candidateOf(spec, program, places)] : [];
  });
  const found = located.filter(({ spec }) => !spec.needsTrust || places.trust || spec.name === choice);
  const [best] = specs;
  if (!best) return { found };
  const where = `on PATH or in an editor's extensions${places.trust ? ', or in the workspace' : '; --trust also looks in the workspace'}`;
  const untrusted = located.map(
    ({ spec }) => ` ${spec.name} was, but it can run the project's code, so it needs --trust.`,
  );
  return {
    found,
    missing: {
      name: best.name,
      install: best.install,
      detail: `It was not found ${where}.${untrusted.join('')}`,
    },
  };
}

export function unknownLanguages(languages: readonly Language[], choices: ServerChoices = {}): Doubt[] {
  const ids = languages.map(({ id }) => id);
  return Object.keys(choices)
    .filter((id) => !ids.includes(id))
    .map((id) => ({
      code: 'unknown-language',
      message: `A server was chosen for "${id}", which is none of the languages: ${ids.join(', ')}.`,
    }));
}
