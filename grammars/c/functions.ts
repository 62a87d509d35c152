/** Functions, methods and their prototypes, in their classes or outside them. */
import { builtin, declared, type DraftDeclaration } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { readBody, readOldStyleTypes, readParameters } from './bodies';
import { readInitializers } from './constructions';
import { conventionalTraits, isCollectedTest } from './conventions';
import { homeOf, type Home } from './homes';
import { readTokens, tokensIn } from './loose';
import { readMacroHead } from './macro-heads';
import { bareOf, spellingOf, stepsOf } from './names';
import type { Handlers, Reader } from './reader';
import { CONSTRUCTOR_KEY, READS_ONLY, withAccess } from './terms';
import { hasWord, isAuto, qualified, readDeclarator, type Declarator } from './types';

function traitsOf(
  reader: Reader,
  node: SyntaxNode,
  at: SyntaxNode,
  parameters: SyntaxNode,
  home: Home,
): number {
  const { source, place, inClass } = reader;
  const name = spellingOf(at);
  const isStatic = hasWord(node, 'static') || source.statics.has(at.start);
  let traits = conventionalTraits(name, home.isMember, isStatic, reader.hasClasses);
  // The compiler picks a specialization wherever its template is used, and the library calls what is added to it.
  if (place.typeParameters?.length === 0 || place.namespace.name === '<std>') traits |= Trait.Implicit;
  if (source.entries.has(at.start)) traits |= Trait.Decorated;
  if (!home.isMember) {
    // A weak definition gives way to any other.
    if (source.entries.has(at.start) || reader.isUsedBeyondCondition(name)) traits |= Trait.Optional;
    if (isStatic || place.traits & Trait.Private) return traits | reader.internalLinkage;
    const isTest =
      isCollectedTest(name) && /^\(\s*(?:void\s*)?\)$/.test(parameters.child('parameters')?.text ?? '');

    return traits | Trait.Exported | (isTest ? Trait.TestCase : 0);
  }
  if (!inClass) return traits;
  // Code outside a class can reach a private method that is virtual.
  if (node.has('virtual') || parameters.childOfType('virtual_specifier')) return traits | Trait.Virtual;
  return traits | place.traits | (isStatic ? Trait.Static : 0);
}

/** Pure and defaulted functions have no code either. A deleted one is no symbol. */
function bodyTraits(node: SyntaxNode): number {
  if (node.child('body') ?? node.childOfType('try_statement')) return 0;
  const isWritten = node.childOfType('default_method_clause') ?? node.childOfType('delete_method_clause');
  return isWritten ? Trait.Bodyless : Trait.Bodyless | Trait.Forward;
}

function declareFunction(
  reader: Reader,
  node: SyntaxNode,
  at: SyntaxNode,
  parameters: SyntaxNode,
  home: Home,
  whole: Span,
): DraftDeclaration {
  const { facts, place, source } = reader;
  const head = source.macroHeads.get(at.start);
  const name = head ? source.text.slice(head.start, head.end) : spellingOf(at);
  const constructs = home.isMember && !node.child('type') && name === home.className;
  const kind = constructs ? 'constructor' : home.isMember ? 'method' : 'function';
  const traits =
    traitsOf(reader, node, at, parameters, home) | bodyTraits(node) | (head ? Trait.Decorated : 0);
  const declaration = facts.declare(name, kind, traits, home.container);
  if (!node.childOfType('delete_method_clause')) facts.publish(declaration, at, whole);
  declaration.typeParameters = place.typeParameters;
  reader.defineAs(constructs ? CONSTRUCTOR_KEY : name, declaration, home.container);
  if (!home.isMember) reader.noteStandIn(name, home.container);
  const isGlobal = place.hasCLinkage && home.container.kind === 'namespace';
  if (isGlobal) reader.defineAs(name, declaration, facts.module);
  return declaration;
}

/** `node` is the definition or declaration that `written` is a declarator of. */
export function readFunction(reader: Reader, node: SyntaxNode, written: Declarator): void {
  const { facts } = reader;
  const steps = written.name ? stepsOf(written.name) : [];
  const [last, parameters] = [steps.pop(), written.function];
  if (!last || !parameters) return;
  const home = homeOf(reader, steps);
  const whole = { start: reader.place.start ?? node.start, end: node.end };
  const declaration = declareFunction(reader, node, bareOf(last), parameters, home, whole);
  const readsOnly = hasWord(parameters, 'const');
  const self = home.isMember
    ? withAccess({ op: 'self', of: declared(home.container) }, readsOnly)
    : undefined;
  const trailing = parameters.childOfType('trailing_return_type')?.first;
  const body = node.child('body') ?? node.childOfType('try_statement');
  if (!isAuto(node.child('type'))) declaration.returns = node.child('type') ? written.type : builtin('void');
  const scope = reader.scopeOver(self ? [self, ...home.around] : home.around);
  facts.within(declaration, scope, () => {
    reader.at({ self, start: undefined }, () => {
      readBody(reader, declaration, body, () => {
        reader.type(last.child('arguments'));
        const signature = readParameters(reader, declaration, parameters.child('parameters'));
        const reference = parameters.childOfType('ref_qualifier')?.text ?? '';
        const specialized = last.child('arguments')?.text ?? '';
        if (!reader.dialect.isC)
          declaration.signature = specialized + signature + reference + (readsOnly ? READS_ONLY : '');
        if (trailing) declaration.returns = reader.type(trailing);
        readOldStyleTypes(reader, node);
        reader.read(parameters.childOfType('noexcept'));
        readInitializers(reader, node.childOfType('field_initializer_list'));
      });
    });
  });
}

/** A conversion has its parameters inside its name. */
export function conversionIn(reader: Reader, declarator: SyntaxNode | undefined): Declarator | undefined {
  const cast = declarator && stepsOf(declarator).at(-1);
  if (cast?.type !== 'operator_cast') return undefined;
  let parameters = cast.child('declarator');
  while (parameters && !parameters.child('parameters'))
    parameters = parameters.child('declarator') ?? parameters.children.at(-1);
  return {
    name: declarator,
    type: reader.type(cast.child('type')),
    function: parameters,
    value: undefined,
    shape: '',
  };
}

function readDefinition(reader: Reader, node: SyntaxNode): undefined {
  const declarator = node.child('declarator');
  const head = declarator && reader.source.macroHeads.get(declarator.start);
  if (head && head.start < declarator.start) {
    readMacroHead(reader, head, node);
    return;
  }
  if (!reader.place.container) {
    // Inside a function it is a macro that takes a block, or an assignment such as `count() = 0;`.
    const body = node.child('body');
    readTokens(reader, tokensIn(reader, { start: node.start, end: body?.start ?? node.end }));
    reader.read(body);
    return;
  }
  const base = qualified(reader, node, reader.type(node.child('type')), true);
  const written = conversionIn(reader, declarator) ?? readDeclarator(reader, declarator, base);
  if (written.function) readFunction(reader, node, written);
  else reader.read(node.child('body'));
}

export const functionHandlers: Handlers = {
  function_definition: readDefinition,
  field_initializer_list(reader, node) {
    readInitializers(reader, node);
    return undefined;
  },
};
