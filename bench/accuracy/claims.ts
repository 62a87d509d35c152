/** What Callscope says that each call site calls. */
import { callscope, newFolder } from '../processes';

/** The calls in the output of `export`, each target with the place and kind of its symbol. */
export function claimsFrom(output) {
  const rows = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const symbols = new Map(rows.filter(({ type }) => type === 'symbol').map((it) => [it.id, it]));
  const placed = ({ symbol, ...belief }) => {
    const { file, line, kind, name, qualifiedName } = symbols.get(symbol);
    return { file, line, kind, name, qualifiedName, ...belief };
  };
  return rows
    .filter(({ type }) => type === 'call')
    .map((call) => ({ ...call, caller: symbols.get(call.caller), targets: call.targets.map(placed) }));
}

export async function claimsIn(root, flags = []) {
  return claimsFrom((await callscope(root, newFolder(), 'export', ...flags)).output);
}
