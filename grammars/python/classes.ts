import { declared, either, instance, Scope, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { readType, readTypeParameters } from './annotations';
import { noteModel } from './crossings/models';
import { readDecorators, traitsOfDecorators } from './decorators';
import { readFunction } from './functions';
import { lastName } from './nodes';
import { traitsOfName, type Handlers, type Reader } from './reader';
import { declareFields } from './records';

/** Class arguments that only set the class up. */
const SETTINGS = new Set(['total', 'frozen', 'closed', 'boundary', 'extra', 'kw_only', 'slots']);

function readBases(reader: Reader, list: SyntaxNode | undefined, declaration: DraftDeclaration): void {
  for (const node of list?.children ?? []) {
    if (node.type === 'keyword_argument' || node.type === 'dictionary_splat') {
      const [keyword, value, term] = [node.child('name')?.text, node.child('value'), reader.read(node)];
      // A metaclass sees every class that it makes. Other arguments go to it, or to a base's hook.
      if (keyword === 'metaclass' && lastName(value) !== 'ABCMeta') {
        declaration.traits |= Trait.Decorated;
        reader.facts.annotate(declaration, 'metaclass', node, term);
      } else if (keyword && keyword !== 'metaclass' && !SETTINGS.has(keyword)) {
        reader.facts.annotate(declaration, '__init_subclass__', node);
      }
      continue;
    }
    const base = readType(reader, node);
    const name = lastName(node.child('value') ?? node);
    if (name === 'Protocol') declaration.traits |= Trait.Structural;
    if (name.endsWith('TestCase')) declaration.traits |= Trait.TestHook;
    if ((name === 'Generic' || name === 'Protocol') && base.op === 'instance')
      declaration.typeParameters ??= base.args;
    (declaration.bases ??= []).push(base);
  }
}

const ENUMERATION = /(?:Enum|Flag|Choices)$/;

/** `RED = 1` in an enumeration makes an instance of it, not a number. */
function typeEnumMembers({ facts }: Reader, enumeration: DraftDeclaration): void {
  for (const meaning of enumeration.members?.values() ?? []) {
    const member = facts.declarationOf(meaning);
    if (member?.values && !member.name.startsWith('_')) member.type = instance(declared(enumeration));
  }
}

const SUPER_CALL = /\bsuper\([\w., ]*\)\.(?!__)(\w+)/g;

/** A method that calls its namesake in a base overrides it, as plainly as one that says so. */
function noteOverrides({ facts }: Reader, node: SyntaxNode, declaration: DraftDeclaration): void {
  for (const { 1: name = '', index } of declaration.bases ? node.text.matchAll(SUPER_CALL) : []) {
    const method = facts.declarationOf(declaration.members?.get(name));
    const start = node.start + index;
    if (method?.parameters) facts.annotate(method, 'override', { start, end: start });
  }
}

/** As in `device.add_listener(self)`. */
const SUBSCRIPTION =
  /\.(?:add|set|register|attach)_?\w*(?:[lL]istener|[oO]bserver|[dD]elegate)_?\(\s*self\s*[,)]/;

function readClass(reader: Reader, node: SyntaxNode, decorators: readonly SyntaxNode[] = []): undefined {
  const { facts, branchDepth } = reader;
  const name = node.child('name');
  if (!name) return;
  const placement = { function: Trait.Private, class: Trait.Handed, module: 0, block: 0 }[facts.scope.kind];
  const collected = name.text.startsWith('Test') ? Trait.TestHook : 0;
  const traits =
    traitsOfName(name.text) | traitsOfDecorators(decorators) | placement | collected | Trait.Unchecked;
  const whole = { start: (decorators[0] ?? node).start, end: node.end };
  const declaration = facts.declareSymbol(name, 'class', whole, traits);
  readDecorators(reader, decorators, declaration);

  const typeParameters = node.child('type_parameters');
  const header = typeParameters ? new Scope('block', reader.visibleScope) : undefined;
  facts.within(declaration, header, () => {
    readTypeParameters(reader, typeParameters, declaration);
    readBases(reader, node.child('superclasses'), declaration);
  });
  // Methods see their class as `__class__`, which is how `super()` finds it.
  const cell = new Scope('block', header ?? reader.visibleScope);
  cell.bind('__class__', declared(declaration));
  const body = new Scope('class', cell);
  reader.branchDepth = 0;
  facts.within(declaration, body, () => reader.read(node.child('body')));
  reader.branchDepth = branchDepth;
  for (const [key, meanings] of body.bindings) facts.addMember(declaration, key, either(meanings));
  declareFields(reader, node, decorators, declaration);
  noteOverrides(reader, node, declaration);
  if (SUBSCRIPTION.test(node.text)) facts.annotate(declaration, '<listener>', name);
  if (node.child('superclasses')?.children.some((base) => ENUMERATION.test(lastName(base))))
    typeEnumMembers(reader, declaration);
  noteModel(reader, node, declaration);
  reader.define(declaration.name, declared(declaration));
}

export const classHandlers: Handlers = {
  class_definition: (reader, node) => readClass(reader, node),
  decorated_definition(reader, node) {
    const definition = node.child('definition');
    const decorators = node.children.filter(({ type }) => type === 'decorator');
    if (definition?.type === 'class_definition') readClass(reader, definition, decorators);
    else if (definition) readFunction(reader, definition, decorators);
    return undefined;
  },
};
