/** Reads what MSBuild files say, without running them. Conditions are not evaluated: every branch counts. */
import type { ProjectHost } from '../../model/language';
import { readText } from '../common/manifests';
import { folderOf, follow } from '../common/paths';

const TAG = /<([\w.-]+)((?:\s+[\w.:-]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>([^<]*)/g;
const ATTRIBUTE = /([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const MAX_IMPORTS = 40;

interface Element {
  name: string;
  attributes: ReadonlyMap<string, string>;
  text: string;
  /** Whether it, or the group that it is in, has a condition. */
  isConditional: boolean;
}

function elementsIn(text: string): Element[] {
  let inConditionalGroup = false;
  return Array.from(text.matchAll(TAG), ([, name = '', written = '', isEmpty, inner = '']) => {
    const attributes = new Map(
      Array.from(written.matchAll(ATTRIBUTE), ([, key = '', a, b]) => [key, a ?? b ?? '']),
    );
    if (name.endsWith('Group')) inConditionalGroup = attributes.has('Condition');
    const isConditional = inConditionalGroup || attributes.has('Condition');
    return { name, attributes, text: isEmpty ? '' : inner.trim(), isConditional };
  });
}

export class BuildFiles {
  private readonly parsed = new Map<string, Element[]>();

  constructor(private readonly host: ProjectHost) {}

  /** A broken file is reported, and gives what could be read of it. */
  elementsOf(path: string): Element[] {
    let elements = this.parsed.get(path);
    if (elements) return elements;
    const text = readText(this.host, path)?.replaceAll(/<!--[^]*?(?:-->|$)/g, '');
    this.parsed.set(path, (elements = elementsIn(text ?? '')));
    if (text === undefined) return elements;
    if (elements[0]?.name !== 'Project') this.host.reportProblem(path, 'It has no <Project> element.');
    else if (!/<\/Project\s*>|<Project\b[^<>]*\/>/.test(text))
      this.host.reportProblem(path, 'Its <Project> element is not closed.');
    return elements;
  }
}

/** One project's elements, with those of the files that it imports. */
export class Evaluation {
  readonly elements: Element[] = [];
  private readonly imported = new Set<string>();

  /** `properties` are by their names in lower case. `above` finds a file of a name in a folder or one around it. */
  constructor(
    private readonly files: BuildFiles,
    private readonly properties: Map<string, string>,
    private readonly above: (folder: string, name: string) => string | undefined,
  ) {}

  add(path: string | undefined): void {
    if (!path || this.imported.has(path) || this.imported.add(path).size > MAX_IMPORTS) return;
    const folder = folderOf(path);
    for (const written of this.files.elementsOf(path)) {
      const attributes = new Map(
        [...written.attributes].map(([key, value]) => [key, this.expanded(value, folder)]),
      );
      const element = { ...written, attributes, text: this.expanded(written.text, folder) };
      this.elements.push(element);
      const key = element.name.toLowerCase();
      if (element.text && !(element.isConditional && this.properties.has(key)))
        this.properties.set(key, element.text);
      const target =
        element.name === 'Import' && !attributes.has('Sdk') ? attributes.get('Project') : undefined;
      const sought = target && /GetPathOfFileAbove\(\s*'?([\w.]+)/.exec(target)?.[1];
      if (sought) this.add(this.above(folderOf(folder), sought));
      else if (target && !/[$*]/.test(target))
        this.add(this.above(folderOf(follow(folder, target)), target.replace(/^.*[\\/]/, '')));
    }
  }

  /** The values that a property may have. With `always`, only those that no condition guards. */
  valuesOf(name: string, always = false): string[] {
    return this.elements.flatMap((it) =>
      it.name === name && it.text && !(always && it.isConditional) ? it.text : [],
    );
  }

  /** What the items of a kind include. */
  items(name: string): string[] {
    return this.elements
      .flatMap((it) => (it.name === name ? (it.attributes.get('Include')?.split(';') ?? []) : []))
      .map((it) => it.trim())
      .filter(Boolean);
  }

  private expanded(text: string, folder: string): string {
    if (!text.includes('$(')) return text;
    const expanded = text.replaceAll(/\$\((\w+)\)/g, (whole, name: string) => {
      const key = name.toLowerCase();
      return key === 'msbuildthisfiledirectory' ? `${folder}/` : (this.properties.get(key) ?? whole);
    });
    // A property that holds itself twice doubles with each line.
    return expanded.length > 4096 ? text : expanded;
  }
}
