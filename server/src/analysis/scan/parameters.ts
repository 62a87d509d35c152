/** Parameters that a function never reads, where the signature is the function's own choice. */
import type { GraphSymbol } from '../../model/snapshot';
import type { ReadFunction } from '../bodies';
import { titleOf } from '../refs';
import { count, someOf } from '../words';
import { type CertainUse, type Found, grouping, saturated, type ScanContext, siteOfEdge } from './context';

/** So many functions of a file with the same parameters follow a convention that the graph does not show. */
const NEIGHBOURS_IN_A_CONVENTION = 3;

/** In nodes of syntax. */
const SLIGHT_METHOD = 4;
const CUSTOM = { taking: 5, idle: 4 };

class Signatures {
  private readonly neighbours: Map<string, ReadFunction[]>;
  private readonly namesakes: Map<string, GraphSymbol[]>;
  private readonly alike: Map<string, ReadFunction[]>;

  constructor(private readonly context: ScanContext) {
    this.namesakes = grouping(context.graph.symbols(), (it) => (it.kind === 'module' ? undefined : it.name));
    this.neighbours = grouping(context.functions, ({ symbol }) => symbol.path);
    this.alike = grouping(context.functions, ({ body }) => body.parameters.join());
  }

  /** Whether a base class, an interface, a subclass or a twin in another class or build shares its signature. */
  isShared({ symbol, body }: ReadFunction): boolean {
    const { graph, snapshot } = this.context;
    const owner = graph.parentOf(symbol);
    const twins = this.alike.get(body.parameters.join()) ?? [];
    if (
      symbol.kind !== 'constructor' &&
      twins.some((it) => it.symbol !== symbol && it.symbol.name === symbol.name)
    )
      return true;
    if (symbol.kind === 'function') return owner?.kind === 'variable';
    if (owner?.kind !== 'class' && owner?.kind !== 'enum') return true;
    const { relatives, hasOutsideBase } = graph.familyOf(owner);
    const family = new Set(relatives.map(({ id }) => id));
    return (
      (hasOutsideBase && symbol.kind === 'constructor') ||
      (this.namesakes.get(symbol.name) ?? []).some((other) => {
        if (other.id === symbol.id) return false;
        const parent = graph.parentOf(other);
        return (
          family.has(parent?.id ?? '') || parent?.kind === 'interface' || snapshot.outlineOf(other).isBodyless
        );
      })
    );
  }

  /** Whether most functions of its file start with this parameter, or several others leave it unused as well. */
  isCustomary({ symbol, body }: ReadFunction, name: string): boolean {
    const at = body.parameters.indexOf(name);
    const all = this.neighbours.get(symbol.path) ?? [];
    const taking = all.filter((it) => it.body.parameters[at] === name);
    const idle = taking.filter((it) => it.body.unused.some((unused) => unused.name === name));
    return (
      idle.length >= CUSTOM.idle || (at === 0 && taking.length >= Math.max(CUSTOM.taking, all.length / 2))
    );
  }

  followsConvention({ symbol, body }: ReadFunction): boolean {
    const neighbours = this.alike.get(body.parameters.join())?.filter((it) => it.symbol.path === symbol.path);
    return (neighbours?.length ?? 0) >= NEIGHBOURS_IN_A_CONVENTION;
  }
}

function unusedFound(context: ScanContext, signatures: Signatures, read: ReadFunction): Found | undefined {
  const { symbol, body, file } = read;
  const { liveness } = context.snapshot;
  const reason = liveness.entryReason(symbol);
  const isApi = reason !== undefined && file.role.kind === 'library';
  if (liveness.isHook(symbol) || signatures.isShared(read)) return undefined;
  const edges = context.graph.edgesTo(symbol);
  const isHandedOn = edges.some(({ kind, certain, evidence }) =>
    kind === 'reference' ? certain || evidence !== 'name' : !certain && evidence !== 'name',
  );
  if (isHandedOn) return undefined;
  const calls = context.uses('to', symbol).filter(({ isCall }) => isCall);
  if (calls.length === 0) {
    // Its callers are unseen, and so is what they expect of it.
    const isHook = symbol.kind !== 'function' && (isApi || edges.length > 0);
    if (isHook || file.role.test || signatures.followsConvention(read)) return undefined;
    if (!isApi && liveness.pathTo(symbol)) return undefined;
  }
  // A library's method that its own class calls is there for users to override.
  const owner =
    symbol.kind === 'method' &&
    !body.isStatic &&
    file.role.kind === 'library' &&
    context.graph.parentOf(symbol);
  const isDocumented = symbol.endLine - symbol.startLine > body.lines;
  const isOpen = isApi || (isDocumented && !/^[_#]/.test(symbol.name) && body.statements === 1);
  if (owner && isOpen && calls.some(({ from }) => context.graph.parentOf(from) === owner)) return undefined;
  const unused = body.unused.filter(({ name }) => !signatures.isCustomary(read, name));
  const [first] = unused;
  const names = unused.map(({ name }) => name);
  const sites = calls.length > 0 ? `; it has ${count(calls.length, 'call')}` : '';
  return (
    first && {
      kind: 'unused-parameter',
      key: symbol.id,
      at: { ...first, path: symbol.path },
      symbol,
      message: `${symbol.qualifiedName} never uses its ${names.length > 1 ? 'parameters' : 'parameter'} ${someOf(names, 5)}${sites}.`,
      urgency: calls.length > 0 && !isApi ? 'medium' : 'low',
      weight: 0.2 + 0.4 * saturated(calls.length * names.length, 3),
      confidence: 1,
      related: calls.map((use) => ({ at: siteOfEdge(use), note: `${titleOf(use.from)} calls it` })),
    }
  );
}

/** As in `return True`: a default for others to replace. One that uses a parameter, for a caller outside, is none. */
function isPlaceholder(context: ScanContext, { symbol, body }: ReadFunction): boolean {
  if (body.stub !== undefined || body.statements === 0) return true;
  if (symbol.kind === 'function' || body.size > SLIGHT_METHOD) return false;
  const { graph } = context;
  const isFromOutside = ({ from }: CertainUse): boolean => graph.parentOf(from) !== graph.parentOf(symbol);
  return body.unused.length === body.parameters.length || !context.uses('to', symbol).some(isFromOutside);
}

export function unusedParameters(context: ScanContext): Found[] {
  const suspects = context
    .filesFor('unused-parameter')
    .flatMap(({ functions }) => functions)
    .filter((it) => it.body.unused.length > 0 && !it.body.isDictated && !isPlaceholder(context, it));
  const signatures = suspects.length > 0 ? new Signatures(context) : undefined;
  return suspects.flatMap((it) => (signatures && unusedFound(context, signatures, it)) ?? []);
}
