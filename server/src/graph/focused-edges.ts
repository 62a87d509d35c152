/** The edges into one symbol, from only the files that can have any. A first question needs no more. */
import { Reason } from '../model/confidence';
import { Brief, digestOf, mention } from '../model/digest';
import { Trait } from '../model/facts';
import { holder, NameDetail, type LinkedSymbol } from '../model/linked';
import { candidatesOf, type FanKey } from './candidates';
import { Edges } from './edges';
import { FlowGraph, nodeOf } from './flow-graph';
import { holdersOf } from './flow-reach';
import type { Lessons } from './lessons';
import { Members } from './members';
import { SiteRows } from './site-rows';
import type { Structure } from './structure';
import { has, type SymbolTable } from './symbol-table';

/** The modules, namespaces and literals that, when they are handed on, take the symbol with them. */
function offerers(table: SymbolTable, subject: LinkedSymbol): Set<number> {
  const found = new Set([subject.node]);
  const offers = table.files.map((file) => digestOf(file).offers);
  for (const node of found) {
    const parent = table.at(table.parents[node] ?? -1);
    if (parent && parent.parent >= 0 && (parent.kind === 'module' || has(parent, Trait.HoldsLiteral)))
      found.add(parent.node);
    table.files.forEach((file, at) => {
      if (offers[at]?.includes(node)) found.add(digestOf(file).symbols[Brief.Node] ?? node);
    });
  }
  return found;
}

/** Every `mention` by which a site can lead to the symbol, directly or through a fan. */
function leadsTo(table: SymbolTable, structure: Structure, subject: LinkedSymbol): Set<number> {
  const { node, nameNode } = subject;
  const mentions = new Set([mention(node, Reason.Scope)]);
  const add = (nodes: Iterable<number>, reason: Reason): void => {
    for (const it of nodes) mentions.add(mention(it, reason));
  };
  if (subject.parent < 0) return mentions;
  add(offerers(table, subject), Reason.Escape);
  add([nameNode], Reason.TopLevelName);
  const isMember = structure.isMember(subject);
  const name = table.nodes.keyAt(nameNode) ?? '';
  // A computed name is known by its start, or by its end after a star.
  add(
    table.nodes.namesWhere((key) => name.startsWith(key) || key.includes('/*')),
    Reason.Computed,
  );
  add(structure.overriddenBy(node), Reason.Scope);
  if (!isMember) return mentions;
  add([nameNode], Reason.Name);
  add(
    structure.nodesNamed(nameNode).filter((it) => structure.dispatching[it]),
    Reason.Scope,
  );
  return mentions;
}

/** Undefined for a symbol that goes to very many places as a value. */
export function edgesInto(
  table: SymbolTable,
  structure: Structure,
  subject: LinkedSymbol,
  lessons: Lessons,
): Edges | undefined {
  const flow = new FlowGraph(structure, table.files);
  const holders = holdersOf(structure, flow, subject);
  if (!holders) return undefined;
  const leads = leadsTo(table, structure, subject);
  const wanted = new Uint8Array(mention(table.size, Reason.Scope));
  for (const it of leads) wanted[it] = 1;
  for (const it of holders) wanted[mention(nodeOf(it), Reason.Flow)] = 1;
  const files = table.files.filter((file) => digestOf(file).mentions.some((it) => wanted[it]));
  const rows = new SiteRows();
  const sites = rows.viewOf(files, structure, table.size);
  const mayHold = ({ node, reason, detail }: FanKey): boolean =>
    reason !== Reason.Flow &&
    (reason !== Reason.Computed || detail === NameDetail.Global || structure.isMember(subject)) &&
    leads.has(mention(node, reason === Reason.Override ? Reason.Scope : reason));
  const fixed = new Members((key) => (mayHold(key) ? candidatesOf(structure, key) : [])).cover(rows.fans);
  const flowing = new Members((key) =>
    key.reason === Reason.Flow && holders.has(holder(key.node, key.detail)) ? flow.candidatesOf(key, []) : [],
  ).cover(rows.fans);
  const wiring = { sites, fans: rows.fans, fixed, flowing: () => flowing };
  return new Edges(table, wiring, lessons);
}
