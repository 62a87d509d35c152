/** The routes of ASP.NET's controllers, and the tables that attributes name. */
import {
  builtin,
  declared,
  first,
  member,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_METHOD } from '../../server/src/model/crossings';
import { Trait } from '../../server/src/model/facts';
import { valueIn } from './arguments';
import { attributesOf, type Attribute } from './attribute-lists';
import { stringIn } from './literals';
import { modifiersOf } from './modifiers';
import { textOf } from './paths';
import type { Host, Reader } from './reader';

/** The key of a controller's template, which its subclasses inherit as they do any member. */
const TEMPLATE = '<route>';
/** The key under which a program shares the pattern of its conventional routes. */
export const CONVENTION = '<conventional route>';
const DEFAULT_CONVENTION = '{controller=Home}/{action=Index}/{id?}';
const VERB = /^Http(Get|Post|Put|Delete|Patch|Head|Options)$/;
const PAGE_HANDLER = /^On(Get|Post|Put|Delete|Patch)(?![a-z])/;
const FILTER = /^On(?:Action|Result|Resource|Exception|Authorization)|^Dispose$/;

/** A constant that only routes read. */
export function hiddenText(
  { facts }: Reader,
  text: string | (string | Draft)[],
  parent: DraftDeclaration,
): Draft {
  const constant = facts.declare(TEMPLATE, 'variable', 0, parent);
  constant.values = [facts.crossings.note(builtin('String'), 'text', text)];
  return declared(constant);
}

function firstArgument({ list }: Attribute): SyntaxNode | undefined {
  const found = list.find((it) => !it.has('='));
  return found && valueIn(found);
}

function stringOf(attributes: readonly Attribute[], name: string): string | undefined {
  const attribute = attributes.find((it) => it.name === name);
  return attribute && stringIn(firstArgument(attribute));
}

export function noteClass(reader: Reader, { declaration, node }: Host): void {
  const { facts } = reader;
  for (const attribute of attributesOf(node)) {
    const argument = firstArgument(attribute);
    if (!argument) continue;
    if (attribute.name === 'Table') {
      const name = stringIn(argument);
      if (name) facts.crossings.table({ name, at: argument, model: declared(declaration) });
    } else if (/^Route(?:Prefix)?$/.test(attribute.name) && !declaration.members?.has(TEMPLATE)) {
      facts.addMember(declaration, TEMPLATE, hiddenText(reader, textOf(reader, argument), declaration));
    }
  }
}

/** Each template with the HTTP methods that it takes. Verbs without a template go with each `[Route]`, if there is one. */
function templatesOf(
  attributes: readonly Attribute[],
): [template: SyntaxNode | undefined, methods: string[]][] {
  const verbs = attributes.flatMap((it) => {
    const verb = VERB.exec(it.name)?.[1];
    if (verb) return { template: firstArgument(it), method: verb.toUpperCase() };
    const listed = it.name === 'AcceptVerbs' ? it.list.filter((given) => !given.has('=')) : [];
    return listed.flatMap((given) => ({
      template: undefined,
      method: /\w+(?="?$)/.exec(given.text)?.[0].toUpperCase() ?? ANY_METHOD,
    }));
  });
  const loose = verbs.filter(({ template }) => !template).map(({ method }) => method);
  const routes = attributes.filter(({ name }) => name === 'Route').map(firstArgument);
  const shared = routes.length > 0 ? routes : loose.length > 0 || verbs.length === 0 ? [undefined] : [];
  return [
    ...shared.map((it): [SyntaxNode | undefined, string[]] => [it, loose.length > 0 ? loose : [ANY_METHOD]]),
    ...verbs.flatMap(({ template, method }): [SyntaxNode, string[]][] =>
      template ? [[template, [method]]] : [],
    ),
  ];
}

function isController({ declaration, node }: Host, attributes: readonly Attribute[]): boolean {
  if (attributes.some(({ name }) => name === 'NonController')) return false;
  if (attributes.some(({ name }) => name === 'ApiController' || name === 'Controller')) return true;
  const base = node.childOfType('base_list')?.first?.text ?? '';
  return (
    /Controller/.test(base) &&
    (declaration.name.endsWith('Controller') || /\bController(?:Base)?$/.test(base))
  );
}

function usesAspNet({ facts }: Reader): boolean {
  return ![...facts.packages].some((it) => /^(?:Unity|UIKit|AppKit|Godot)/.test(it));
}

export function noteAction(reader: Reader, node: SyntaxNode, method: DraftDeclaration): void {
  const {
    facts,
    place: { host },
  } = reader;
  const at = node.child('name');
  if (!host || !at || host.declaration.kind !== 'class' || method.traits & Trait.Static) return;
  const mayBeController =
    host.declaration.bases ??
    host.declaration.signature ??
    (host.declaration.name.endsWith('Controller') || host.node.childOfType('attribute_list'));
  if (!mayBeController || !modifiersOf(node).has('public')) return;
  const attributes = attributesOf(node);
  if (attributes.some(({ name }) => name === 'NonAction')) return;
  facts.annotate(method, '<action>', at);

  const handled = PAGE_HANDLER.exec(method.name)?.[1];
  if (handled && /Page/.test(host.node.childOfType('base_list')?.first?.text ?? '')) {
    facts.crossings.route({
      method: handled.toUpperCase(),
      path: '',
      at,
      whole: node,
      handlers: [declared(method)],
    });
    return;
  }
  const ofClass = attributesOf(host.node);
  const isRouted = attributes.some(({ name }) => name === 'Route' || VERB.test(name));
  const isPlain =
    !method.typeParameters && !FILTER.test(method.name) && !modifiersOf(host.node).has('abstract');
  if (!isRouted && !(isPlain && isController(host, ofClass) && usesAspNet(reader))) return;
  const area = stringOf(ofClass, 'Area');
  const fills = {
    controller: host.declaration.name.replace(/Controller$/, ''),
    action: stringOf(attributes, 'ActionName') ?? method.name.replace(/Async$/, ''),
    ...(area && { area }),
  };
  const inherited = member(host.self, TEMPLATE);
  for (const [template, methods] of templatesOf(attributes)) {
    const own = template ? textOf(reader, template) : [];
    const isAbsolute = typeof own[0] === 'string' && /^~?\//.test(own[0]);
    const otherwise = template
      ? [hiddenText(reader, '', method)]
      : area
        ? [hiddenText(reader, `[area]/${DEFAULT_CONVENTION}`, method)]
        : [{ op: 'global', name: CONVENTION } as const, hiddenText(reader, DEFAULT_CONVENTION, method)];
    const path = isAbsolute
      ? own.map((it, index) => (index === 0 && typeof it === 'string' ? it.replace(/^~/, '') : it))
      : [first([inherited, ...otherwise]), '/', ...own];
    for (const verb of methods)
      facts.crossings.route({
        method: verb,
        path,
        fills,
        at: template ?? at,
        whole: node,
        handlers: [declared(method)],
      });
  }
}
