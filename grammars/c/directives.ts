/** Includes, macros and the conditions of `#if`. */
import {
  declared,
  either,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import { Trait, UseKind } from '../../server/src/model/facts';
import { readTokens } from './loose';
import type { Aside, Reader } from './reader';
import { tokenAt, type Directive, type Token } from './text/tokens';

/** The included files that are read as source. Any other may use whatever the including file declares. */
const READ_FILE = /(?:^|\/)[^./]*$|\.(?:[ch](?:c|h|pp|xx|\+\+)?|inl|[it]pp|tcc)$/i;

function readInclude({ facts, source }: Reader, { tokens, start, end }: Directive): void {
  const [, quoted, angled] =
    /^(?:"([^"]*)"|(<[^>]*>))/.exec(source.text.slice(tokenAt(tokens, 0).start, end)) ?? [];
  const specifier = quoted ?? angled;
  if (specifier) facts.loads.add(facts.import(specifier), { start });
  if (quoted && !READ_FILE.test(quoted))
    facts.reflections.push({ among: 'file', line: facts.lines.lineAt(start) });
}

function declareParameters(
  { facts }: Reader,
  macro: DraftDeclaration,
  list: readonly Token[],
): Map<string, Draft> {
  const meanings = new Map<string, Draft>();
  macro.parameters = list.flatMap(({ kind, text }, at) => {
    const isRest = text === '...' || list[at + 1]?.text === '...';
    if (kind !== 'word' && (text !== '...' || list[at - 1]?.kind === 'word')) return [];
    const parameter = facts.declare(text, 'parameter', isRest ? Trait.Rest : 0, macro);
    meanings.set(text, declared(parameter));
    return parameter.index;
  });
  return meanings;
}

/** A macro's names mean what they do where it is used, which may be in any namespace of its file. */
function scopeOfBody({ facts }: Reader, defined: Scope, namespaces: readonly Draft[]): Scope {
  if (defined !== facts.moduleScope || namespaces.length === 0) return defined;
  const scope = new Scope('class', defined);
  scope.sources = [either([...namespaces])];
  return scope;
}

class Directives {
  private readonly undefinedAt = new Map<string, number>();
  /** Where each `#if` group ends, by where it starts. */
  private readonly ends = new Map<number, number>();
  private readonly lastInclude: number;
  private namespaces: Draft[] | undefined;

  constructor(private readonly reader: Reader) {
    const { directives } = reader.source;
    const open: number[] = [];
    for (const { name, tokens, start } of directives) {
      if (name === 'undef') this.undefinedAt.set(tokenAt(tokens, 0).text, start);
      else if (name.startsWith('if')) open.push(start);
      else if (name === 'endif') this.ends.set(open.pop() ?? -1, start);
    }
    this.lastInclude = directives.findLast(({ name }) => name === 'include')?.start ?? -1;
  }

  read(directive: Directive): void {
    const { reader } = this;
    const { name, tokens, start } = directive;
    if (name === 'include' || name === 'include_next' || name === 'import') readInclude(reader, directive);
    else if (name === 'define') this.readDefinition(directive);
    else if (name === 'undef') reader.passingMacros.delete(tokenAt(tokens, 0).text);
    if (name === 'endif') reader.conditions.pop();
    else if (name.startsWith('if'))
      reader.conditions.push({
        words: tokens.map(({ text }) => text),
        start,
        end: this.ends.get(start) ?? Infinity,
      });
    if (!/^(?:el)?if|^include$|^pragma$/.test(name) || tokenAt(tokens, 0).text === '<') return;
    for (const [at, token] of tokens.entries()) {
      if (token.kind !== 'word' || token.text === 'defined') continue;
      const kind = name !== 'pragma' && tokenAt(tokens, at + 1).text === '(' ? UseKind.Call : UseKind.Mention;
      reader.facts.use(kind, reader.name(token.text), token, token.text);
    }
  }

  private readDefinition(directive: Directive): void {
    const { reader } = this;
    const { facts } = reader;
    const { tokens, start } = directive;
    const [name, open] = [tokenAt(tokens, 0), tokenAt(tokens, 1)];
    const takesArguments = open.text === '(' && open.start === name.end;
    if (name.kind !== 'word' || tokens.length === 1) return;
    // A header that is included later may be outside the workspace, and use it.
    const configures = !reader.dialect.isHeader && start < this.lastInclude;
    const traits = Trait.Unchecked | (configures ? Trait.Handed : reader.internalLinkage);
    const macro = facts.declare(name.text, takesArguments ? 'function' : 'variable', traits, facts.module);
    reader.defineAs(name.text, facts.publish(macro, name, directive), facts.module);
    reader.noteStandIn(name.text, facts.module);
    if ((this.undefinedAt.get(name.text) ?? -1) > start) {
      const earlier = reader.passingMacros.get(name.text);
      reader.passingMacros.set(name.text, either([...(earlier ? [earlier] : []), declared(macro)]));
    }
    const bodyStart = takesArguments ? tokens.findIndex(({ text }) => text === ')') + 1 || tokens.length : 1;
    const parameters = takesArguments
      ? declareParameters(reader, macro, tokens.slice(2, bodyStart - 1))
      : new Map<string, Draft>();
    const [scope, { self }, body] = [facts.scope, reader.place, tokens.slice(bodyStart)];
    const passing = body.map(({ text }) => [text, reader.passingMacros.get(text)] as const);
    reader.deferred.push(() => {
      this.namespaces ??= facts.declarations.filter(({ kind }) => kind === 'namespace').map(declared);
      for (const [key, meaning] of passing)
        if (meaning && key !== name.text) reader.passingMacros.set(key, meaning);
      const value = facts.within(macro, scopeOfBody(reader, scope, this.namespaces), () =>
        reader.at({ self }, () => readTokens(reader, body, parameters)),
      );
      reader.passingMacros.clear();
      if (value === UNKNOWN) return;
      if (takesArguments) macro.results = [value];
      else macro.values = [value];
    });
  }
}

export function directiveAsides(reader: Reader): Aside[] {
  const directives = new Directives(reader);
  return reader.source.directives.map((directive) => ({
    start: directive.start,
    read: () => directives.read(directive),
  }));
}
