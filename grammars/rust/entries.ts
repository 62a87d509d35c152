/** The items and statements of a body, each with its attributes. Those inside item macros are among them. */
import type { DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { withAttributes, type Attributes } from './attributes';
import { argumentsOf } from './macros';
import { Visibility } from './names';
import { lastName, nameOf } from './nodes';
import type { Reader } from './reader';

export interface Entry {
  node: SyntaxNode;
  attributes: Attributes;
  /** From its attributes, and from the macros around it. */
  traits: number;
  /** It is left out of some builds. */
  conditional: boolean;
  /** For a macro invocation: its contents are the entries that follow. */
  opened?: boolean;
  declaration?: DraftDeclaration;
}

/** Macros that only choose which of their items are built. */
const CHOOSING = /^(?:cfg_\w+|if_\w+|feature)$/;

/** In a function, only what `cfg_if!` declares is seen outside the macro. */
export function entriesOf(nodes: readonly SyntaxNode[], inFunction: boolean, around?: Entry): Entry[] {
  return withAttributes(nodes).flatMap(([written, attributes]): Entry[] => {
    if (written.type === 'empty_statement') return [];
    const wrapped = written.type === 'expression_statement' ? written.first : written;
    const entry: Entry = {
      node: written,
      attributes,
      traits: attributes.traits | (around?.traits ?? 0),
      conditional: attributes.has('cfg') || around !== undefined,
    };
    if (written.type === 'foreign_mod_item')
      return entriesOf(written.child('body')?.children ?? [], false, {
        ...entry,
        traits: attributes.testTraits,
      });
    if (around && wrapped?.type === 'block') return entriesOf(wrapped.children, inFunction, entry);
    const body = wrapped?.type === 'macro_invocation' ? argumentsOf(wrapped) : undefined;
    const name = lastName(wrapped?.child('macro'));
    if (
      !wrapped ||
      body?.type !== 'block' ||
      (inFunction && name !== 'cfg_if' && name !== 'lazy_static' && name !== 'thread_local')
    )
      return [entry];
    const traits = entry.traits | (CHOOSING.test(name) ? 0 : Trait.Decorated);
    return [
      { ...entry, node: wrapped, opened: true },
      ...entriesOf(body.children, inFunction, { ...entry, traits }),
    ];
  });
}

export function visibilityOf(node: SyntaxNode | undefined): Visibility {
  const text = (node?.type === 'visibility_modifier' ? node : node?.childOfType('visibility_modifier'))?.text;
  if (text === undefined || /\(\s*self\s*\)/.test(text)) return Visibility.Private;
  return text === 'pub' ? Visibility.Public : Visibility.Crate;
}

/** What is not `pub` may still be used by other files of its crate. */
export const traitsOfVisibility = (visibility: Visibility): number =>
  Trait.Exported | (visibility === Visibility.Public ? 0 : Trait.Private);

/** Something whose name a macro's caller gives is no symbol. */
export function declareEntry(
  { facts, setting }: Reader,
  { node, attributes, traits }: Pick<Entry, 'node' | 'attributes' | 'traits'>,
  kind: DraftDeclaration['kind'],
  own: number,
): DraftDeclaration {
  const name = node.child('name') ?? node;
  const declaration = facts.declare(nameOf(name), kind, traits | setting.traits | own);
  const whole = { start: attributes.nodes[0]?.start ?? node.start, end: node.end };
  return name.text.startsWith('$') ? declaration : facts.publish(declaration, name, whole);
}
