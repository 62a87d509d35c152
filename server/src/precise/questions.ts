import type { ServerSpec } from '../model/servers';
import type { OpenSite, SiteAnswer, SourceFile } from '../model/snapshot';
import type { Interpreter } from './interpreter';
import { type Location, locationsOf, uriOf } from './locations';
import type { Readiness } from './readiness';
import { Refusal, type ServerProcess } from './server-process';

type Question = NonNullable<ServerSpec['definitions']>;
const DEFINITIONS: Question = { method: 'textDocument/definition', locations: (reply) => reply ?? [] };
const TYPE_DEFINITIONS: Question = { ...DEFINITIONS, method: 'textDocument/typeDefinition' };

/** The requests that it takes to settle one site with one kind of server. */
export class Questions {
  hasAnswered = false;
  lastRefusal: string | undefined;

  constructor(
    private readonly server: ServerProcess,
    private readonly spec: ServerSpec,
    private readonly readiness: Readiness,
  ) {}

  async answer(interpreter: Interpreter, file: SourceFile, site: OpenSite): Promise<SiteAnswer> {
    const answer = await this.inItsBuild(interpreter, file, site);
    if (answer.is !== 'symbols' || !answer.variants) return answer;
    const knowsBuild = this.spec.knowsBuild?.(file.absolutePath, this.server.launch.args) ?? true;
    return knowsBuild
      ? answer
      : { ...answer, ids: [...answer.ids, ...answer.variants].sort(), variants: undefined };
  }

  private async inItsBuild(interpreter: Interpreter, file: SourceFile, site: OpenSite): Promise<SiteAnswer> {
    const { spec } = this;
    const locate = (column: number, question = spec.definitions ?? DEFINITIONS) =>
      this.locate(question, file, { line: site.line - 1, character: column });
    const definitions = (await locate(site.column - 1)) ?? [];
    const first = interpreter.answer(site, definitions);

    if (spec.constructorColumn && (first.is === 'unsettled' || interpreter.namesOnly(first, 'class'))) {
      const column = spec.constructorColumn(interpreter.linesOf(file)[site.line - 1] ?? '', site.column - 1);
      const second = interpreter.answer(site, (column === undefined ? [] : await locate(column)) ?? []);
      if (interpreter.namesOnly(second, 'constructor')) return second;
      return first.is === 'symbols' ? { ...first, anyConstructor: true } : first;
    }
    if (first.is === 'unsettled' || !spec.followsValues || !this.server.capabilities.typeDefinitionProvider)
      return first;
    const types = await locate(site.column - 1, TYPE_DEFINITIONS);
    return interpreter.answer(site, types ? definitions : [], types);
  }

  /** Undefined when the server could not handle this one request. */
  private async locate(
    question: Question,
    file: SourceFile,
    position: Omit<Location, 'uri'>,
  ): Promise<Location[] | undefined> {
    try {
      const reply = await this.server.request(question.method, {
        textDocument: { uri: uriOf(file) },
        position,
      });
      this.hasAnswered = true;
      if (!this.readiness.compiles(uriOf(file), position.line)) return [];
      const locations = question.locations(reply);
      return locations === undefined
        ? await this.locate(DEFINITIONS, file, position)
        : locationsOf(locations);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.passing) this.readiness.interrupt();
      this.lastRefusal = error.message;
      return undefined;
    }
  }
}
