/** For each node, numbered from 0, the nodes that it points at. */
export type Adjacency = readonly (readonly number[])[];

/**
 * The strongly connected components, by Tarjan's method without recursion. A component comes after all that it
 * points at, and lists its nodes in ascending order. A node on no cycle is a component of its own.
 */
export function strongComponents(next: Adjacency): number[][] {
  const order = new Int32Array(next.length);
  const lowest = new Int32Array(next.length);
  const followed = new Int32Array(next.length);
  const isOpen = new Uint8Array(next.length);
  const components: number[][] = [];
  const open: number[] = [];
  const trail: number[] = [];
  let visited = 0;
  const enter = (node: number): void => {
    order[node] = lowest[node] = ++visited;
    isOpen[node] = 1;
    open.push(node);
    trail.push(node);
  };
  const lower = (node: number, to = 0): void => void (lowest[node] = Math.min(lowest[node] ?? 0, to));

  for (let start = 0; start < next.length; start++) {
    if (order[start] === 0) enter(start);
    for (let node = trail.at(-1); node !== undefined; node = trail.at(-1)) {
      const done = followed[node] ?? 0;
      const other = next[node]?.[done];
      if (other !== undefined) {
        followed[node] = done + 1;
        if (order[other] === 0) enter(other);
        else if (isOpen[other]) lower(node, order[other]);
        continue;
      }
      trail.pop();
      const parent = trail.at(-1);
      if (parent !== undefined) lower(parent, lowest[node]);
      if (lowest[node] !== order[node]) continue;
      const component = open.splice(open.lastIndexOf(node));
      for (const member of component) isOpen[member] = 0;
      components.push(component.sort((a, b) => a - b));
    }
  }
  return components;
}
