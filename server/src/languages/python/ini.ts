/** Sections of a file for Python's `configparser`. A value's indented lines are joined with `\n`. */
export type Ini = Readonly<Record<string, Readonly<Record<string, string>>>>;

/** npm's INI parsers have no continuation lines, which is how setup.cfg writes every list. */
export function parseIni(text: string): Ini {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  let open: { key: string; indent: number } | undefined;
  for (const line of text.split('\n')) {
    const content = line.trim();
    if (content === '' || /^[#;]/.test(content)) continue;
    const indent = line.search(/\S/);
    if (open && indent > open.indent) {
      section.set(open.key, `${section.get(open.key) ?? ''}\n${content}`.trim());
      continue;
    }
    const header = /^\[(.+)\]/.exec(content)?.[1];
    const at = content.search(/[=:]/);
    open = header === undefined && at > 0 ? { key: content.slice(0, at).trim(), indent } : undefined;
    if (header !== undefined) sections.set(header, (section = new Map<string, string>()));
    if (open) section.set(open.key, content.slice(at + 1).trim());
  }
  return Object.fromEntries([...sections].map(([name, values]) => [name, Object.fromEntries(values)]));
}

export const linesOf = (value: string | undefined): string[] => value?.split('\n').filter(Boolean) ?? [];
