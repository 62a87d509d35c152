/** Everything that a snapshot says, as lines, to hold one snapshot against another. */
export function dumpOf(snapshot) {
  const { graph, liveness } = snapshot;
  const lines = [];
  for (const { path, role, imports, skipped, errorLines, surface } of snapshot.files.values()) {
    lines.push(`file ${path} ${JSON.stringify([role, imports, skipped, errorLines, surface])}`);
    lines.push(`loads ${path} ${JSON.stringify(graph.loadsIn(path))}`);
  }
  for (const symbol of graph.symbols()) {
    const { id, kind, name, line, column, startLine, endLine } = symbol;
    lines.push(
      `symbol ${id} ${kind} ${name} ${line}:${column} ${startLine}-${endLine} ${liveness.entryReason(symbol)}`,
    );
    for (const edge of graph.edgesTo(symbol)) {
      lines.push(
        `${edge.kind} ${id} from ${edge.from.id} ${edge.line}:${edge.column} ${edge.evidence} ${edge.confidence}`,
      );
    }
  }
  for (const { symbol, tier, reason } of liveness.dead()) lines.push(`dead ${symbol.id} ${tier} ${reason}`);
  return [
    ...lines,
    `counts ${JSON.stringify(graph.callCounts())}`,
    ...snapshot.problems.map(({ message }) => message),
  ];
}
