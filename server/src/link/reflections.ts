/** Finds the ways in which a file may run code without naming it. They lower the tier of dead code. */
import { Pass, Trait, Use, type TermId } from '../model/facts';
import { NO_NODE, type Reflection } from '../model/linked';
import { held, valueOf } from './contents';
import type { Context } from './context';
import { lineageOf } from './lineage';
import { inheritedMember } from './members';
import { expectedOf } from './signatures';
import type { Entity } from './unit';
import { NOTHING, optionsOf, type Value } from './values';

function pickedByName(context: Context, receiver: TermId, line: number): Reflection[] {
  return optionsOf(valueOf(context, context.unit, receiver)).flatMap((owner): Reflection[] => {
    const known = owner.is === 'instance' || owner.is === 'named' ? owner.entity : undefined;
    const entity = owner.is === 'module' ? owner.unit?.entity(0) : known;
    if (entity?.isSymbol && !entity.has(Trait.Structural))
      return [{ among: 'members', type: context.nodeOf(entity), line }];
    const open = entity?.isSymbol ?? (owner.is === 'unknown' || owner.is === 'typeParameter');
    return open ? [{ among: 'members', type: NO_NODE, line }] : [];
  });
}

/** The workspace's classes that a term is, or is an instance of. The current receiver is left out. */
function classesIn(context: Context, term: TermId): Entity[] {
  return optionsOf(valueOf(context, context.unit, term)).flatMap((it) =>
    (it.is === 'instance' || it.is === 'named') &&
    !it.self &&
    it.entity.isSymbol &&
    it.entity.declaration.kind === 'class'
      ? [it.entity]
      : [],
  );
}

/** The term, and what stands directly in it when it is a literal, as in `{ store: new Store() }`. */
function withContents({ unit }: Context, id: TermId): TermId[] {
  const term = unit.term(id);
  if (term.op === 'builtin') return [id, ...(term.args ?? [])];
  const literal = term.op === 'declared' ? unit.entity(term.at).declaration : undefined;
  return literal?.kind === 'object' ? (literal.members?.map(([, value]) => value) ?? []) : [id];
}

/** What a base class keeps in the field that this one replaces. */
function replacedContent(context: Context, { parent, declaration }: Entity): Value {
  if (!parent?.declaration.bases) return NOTHING;
  const receiver = { is: 'instance', entity: parent, inherited: true } as const;
  return held(context, inheritedMember(context, receiver, declaration.name) ?? NOTHING);
}

/** Whether calls through `type` could reach the class's methods by their shape alone, unseen by dispatch. */
function standsInFor(context: Context, entity: Entity, type: Value): boolean {
  const options = optionsOf(type);
  const lineage = lineageOf(context, entity);
  const derives = options.some((it) =>
    lineage.some((step) =>
      step.is === 'instance' ? it.is === 'instance' && it.entity === step.entity : it.is === 'builtin',
    ),
  );
  return (
    !derives &&
    options.some((it) =>
      it.is === 'builtin'
        ? !context.semantics.containers.has(it.name) && it.args.length === 0
        : it.is === 'instance' && !it.entity.has(Trait.Structural),
    )
  );
}

/**
 * Whether it is a field or method of a value from outside. That matters where a type can satisfy the outside's
 * interfaces without naming them.
 */
function isOnOutsideValue({ semantics }: Context, member: Value): boolean {
  if (semantics.sharing !== 'folder' && !semantics.callsUndeclared) return false;
  if (member.is === 'unknown') return member.why === 'foreign';
  return member.is === 'outside' && member.on !== undefined && !semantics.containers.has(member.on.name);
}

/** Whether a call goes to a package, or to a base class from one. Built-ins such as `print` do not count. */
function leavesWorkspace(context: Context, id: TermId): boolean {
  const { unit } = context;
  const callee = context.evaluate(unit, id);
  // An installed header is not read, so its names are unknown. Its templates may call any method.
  if (context.semantics.sharing === 'includes') return optionsOf(callee).every(({ is }) => is === 'unknown');
  let root = unit.term(id);
  while (root.op === 'member' || root.op === 'first')
    root = unit.term(root.op === 'member' ? root.of : (root.args.at(-1) ?? 0));
  if (isOnOutsideValue(context, callee)) return true;
  if (root.op === 'super') return callee.is === 'unknown' || lineageLeaves(context, callee);
  return root.op === 'module' && callee.is === 'outside' && !callee.on;
}

function lineageLeaves(context: Context, callee: Value): boolean {
  return callee.is === 'instance' && lineageOf(context, callee.entity).some(({ is }) => is !== 'instance');
}

/** The classes whose methods may be called where no site shows it, each with a line that hands it on. */
function handedClasses(context: Context): Map<Entity, number> {
  const { unit } = context;
  const { uses, passes, terms, stores } = unit.facts;
  const handed = new Map<Entity, number>();
  const note = (value: TermId, line: number, loses: (entity: Entity) => boolean): void => {
    context.startUse();
    for (const entity of classesIn(context, value))
      if (!handed.has(entity) && loses(entity)) handed.set(entity, line);
  };
  const noteAs = (value: TermId, type: TermId | undefined, line: number): void => {
    if (type !== undefined)
      note(value, line, (entity) => standsInFor(context, entity, valueOf(context, unit, type)));
  };

  for (let at = 0; at < passes.length; at += Pass.Width) {
    const use = (passes[at + Pass.Use] ?? 0) * Use.Width;
    const callee = uses[use + Use.Term] ?? 0;
    const expected = (): Value =>
      expectedOf(
        context,
        context.evaluate(unit, callee),
        passes[at + Pass.Position] ?? 0,
        uses[use + Use.Count],
      );
    const positional = passes[at + Pass.Keyword] === -1;
    const [value = 0, line = 0] = [passes[at + Pass.Term], uses[use + Use.Line]];
    if (leavesWorkspace(context, callee))
      for (const part of withContents(context, value)) note(part, line, () => true);
    else if (positional) note(value, line, (entity) => standsInFor(context, entity, expected()));
  }
  for (const it of unit.facts.reflections) if (it.among === 'handed') note(it.of, it.line, () => true);
  for (const term of terms) if (term.op === 'cast') noteAs(term.of, term.args[0], 0);
  for (const [target, value] of stores)
    note(
      value,
      0,
      (entity) =>
        isOnOutsideValue(context, context.evaluate(unit, target)) ||
        standsInFor(context, entity, valueOf(context, unit, target)),
    );
  for (const owner of unit.entities) {
    const { kind, type, values = [], returns, results = [], place: [line] = [0] } = owner.declaration;
    for (const result of results) noteAs(result, returns, line);
    for (const value of values) {
      if (type !== undefined || kind !== 'property') noteAs(value, type, line);
      else note(value, line, (entity) => standsInFor(context, entity, replacedContent(context, owner)));
    }
  }
  return handed;
}

export function reflectionsOf(context: Context): Reflection[] {
  // Outside code reaches a closed type only through what it is declared to implement.
  const handed = context.semantics.closedTypes || context.semantics.nominal ? [] : handedClasses(context);
  return [
    ...context.unit.facts.reflections.flatMap((it) =>
      it.among === 'members' ? pickedByName(context, it.of, it.line) : it.among === 'handed' ? [] : it,
    ),
    ...[...handed].map(([entity, line]): Reflection => ({
      among: 'handed',
      type: context.nodeOf(entity),
      line,
    })),
  ];
}
