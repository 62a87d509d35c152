/** The routes and tables that annotations declare: Spring MVC, JAX-RS, JPA and Spring Data. */
import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Text } from '../../server/src/extract/crossings';
import { declared, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';
import { ANY_METHOD } from '../../server/src/model/crossings';
import { plainName } from '../../server/src/model/facts';
import { annotationNamed, valuesOf, type Annotation } from './annotations';

interface Annotated {
  declaration: DraftDeclaration;
  annotations: readonly Annotation[];
}

interface Placed extends Annotated {
  /** Its name, and all its text. */
  at: Span;
  whole: Span;
}

const MAPPING = /^(Request|Get|Post|Put|Patch|Delete)(?:Mapping|Exchange)$/;
const VERB = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const CLIENTS = new Set(['FeignClient', 'HttpExchange', 'RegisterRestClient']);
const WRITING_QUERY = /^(?:save|delete|remove|update|insert)/;

const partsOf = (text: Text): readonly (string | Draft)[] => (typeof text === 'string' ? [text] : text);

function pathsOf(annotation: Annotation | undefined, fallback: Span): { text: Text; at: Span }[] {
  const written = valuesOf(annotation, 'value', 'path', 'url');
  return written.length > 0 ? [...written] : [{ text: '', at: annotation?.at ?? fallback }];
}

function verbsOf(mapping: Annotation): string[] {
  const [, verb = mapping.name] = MAPPING.exec(mapping.name) ?? [];
  if (verb !== 'Request') return [verb.toUpperCase()];
  const listed = valuesOf(mapping, 'method').map(({ written }) => written.replace(/.*\./, ''));
  return listed.length > 0 ? listed : [ANY_METHOD];
}

/** The class's own mapping, which goes before each of its methods'. */
function prefixesOf({ annotations }: Annotated, fallback: Span): Text[] {
  const mapping = annotations.find(({ name }) => /^(?:RequestMapping|HttpExchange|Path)$/.test(name));
  const client = valuesOf(annotationNamed(annotations, 'FeignClient'), 'path');
  return (client.length > 0 ? client : pathsOf(mapping, fallback)).map(({ text }) => text);
}

function noteRoutes({ crossings }: FactsBuilder, method: Placed, owner: Annotated): void {
  const mapping = method.annotations.find(({ name }) => MAPPING.test(name) || VERB.test(name));
  if (!mapping) return;
  const isResource = VERB.test(mapping.name);
  const path = isResource ? annotationNamed(method.annotations, 'Path') : mapping;
  // Retrofit writes the path into the verb, and an exchange is an interface for calling another service.
  const isClient =
    owner.annotations.some(({ name }) => CLIENTS.has(name)) ||
    (isResource ? mapping.values.size > 0 : mapping.name.endsWith('Exchange'));
  for (const prefix of prefixesOf(owner, mapping.at)) {
    for (const { text, at } of pathsOf(path ?? mapping, mapping.at)) {
      const whole = ['/', ...partsOf(prefix), '/', ...partsOf(text)];
      for (const verb of verbsOf(mapping)) {
        if (isClient) crossings.request({ method: verb, url: whole, at });
        else
          crossings.route({
            method: verb,
            path: whole,
            at,
            whole: method.whole,
            handlers: [declared(method.declaration)],
          });
      }
    }
  }
}

function lastNameOf(type: Draft | undefined): string {
  if (type?.op === 'first') return lastNameOf(type.args.at(-1));
  return type?.op === 'member' || type?.op === 'global' ? plainName(type.name) : '';
}

/** The entity of a Spring Data repository. */
function entityOf({ kind, bases }: DraftDeclaration): Draft | undefined {
  const base =
    kind === 'interface'
      ? bases?.find((it) => it.op === 'instance' && lastNameOf(it.of).endsWith('Repository'))
      : undefined;
  return base?.op === 'instance' ? base.args?.[0] : undefined;
}

/** Call it while the method is the builder's owner. */
export function noteMethod(facts: FactsBuilder, method: Placed, owner: Annotated): void {
  if (method.annotations.length > 0) noteRoutes(facts, method, owner);
  const model = entityOf(owner.declaration);
  if (!model || annotationNamed(method.annotations, 'Query')?.values.has('nativeQuery')) return;
  const writes =
    WRITING_QUERY.test(method.declaration.name) || !!annotationNamed(method.annotations, 'Modifying');
  facts.crossings.access({ model, writes, at: method.at });
}

/** Without a name of its own, an entity's table is named as Spring Boot names it. */
export function noteClass({ crossings }: FactsBuilder, { declaration, annotations, at }: Placed): void {
  const [table, entity] = [annotationNamed(annotations, 'Table'), annotationNamed(annotations, 'Entity')];
  if (!table && !entity) return;
  const [written] = [...valuesOf(table, 'name', 'value'), ...valuesOf(entity, 'tableName', 'name')];
  const derived = declaration.name.replaceAll(/(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase();
  if (!written) crossings.table({ name: derived, at, model: declared(declaration) });
  else if (typeof written.text === 'string')
    crossings.table({
      name: written.text.replaceAll(/["`]/g, ''),
      at: written.at,
      model: declared(declaration),
    });
}
