/** The keys of a table that was read from the cache, decoded only as they are asked for. */
interface StoredKeys {
  size: number;
  keyAt(node: number): string | undefined;
  names(): NameList;
}

/** Nodes that are names, and their keys, side by side. */
export interface NameList {
  nodes: number[];
  keys: string[];
}

/** No path starts with a slash, so the keys of names meet no id. */
export const isNameKey = (key: string): boolean => key.startsWith('/');

/** Gives every symbol id and guessed name a number. */
export class NodeTable {
  private all: string[] = [];
  private index: Map<string, number> | undefined;
  /** By language. Spares building a key for each of a name's many uses. */
  private readonly nodesOfNames = new Map<string, Map<string, number>>();
  /** Serves until a key is first interned. */
  private storedNames: Map<string, number> | undefined;
  private nameList: NameList | undefined;

  constructor(private stored?: StoredKeys) {}

  get size(): number {
    return this.stored?.size ?? this.all.length;
  }

  get keys(): readonly string[] {
    const { stored } = this;
    if (stored) {
      this.nameList = this.names;
      this.all = Array.from({ length: stored.size }, (_, node) => stored.keyAt(node) ?? '');
      this.stored = undefined;
    }
    return this.all;
  }

  keyAt(node: number): string | undefined {
    return this.stored ? this.stored.keyAt(node) : this.all[node];
  }

  intern(key: string): number {
    const { lookup } = this;
    let node = lookup.get(key);
    if (node !== undefined) return node;
    lookup.set(key, (node = this.all.push(key) - 1));
    if (isNameKey(key)) {
      this.names.nodes.push(node);
      this.names.keys.push(key);
    }
    return node;
  }

  internName(family: string, name: string): number {
    let known = this.nodesOfNames.get(family);
    if (!known) this.nodesOfNames.set(family, (known = new Map<string, number>()));
    let node = known.get(name);
    if (node === undefined) known.set(name, (node = this.intern(`/${family}/${name}`)));
    return node;
  }

  /** Unlike `internName`, it adds nothing, and decodes no id. */
  findName(family: string, name: string): number | undefined {
    const { nodes, keys } = this.names;
    const byKey = this.index ?? (this.storedNames ??= new Map(keys.map((key, at) => [key, nodes[at] ?? 0])));
    return byKey.get(`/${family}/${name}`);
  }

  nameAt(node: number): string {
    const key = this.keyAt(node) ?? '';
    return key.slice(key.indexOf('/', 1) + 1);
  }

  /** The names of the same language that start with the name at `node`. */
  namesStartingLike(node: number): readonly number[] {
    const prefix = this.keyAt(node) ?? '';
    const last = prefix.length - 1;
    // Every key of the language starts alike, so the prefix's last character tells most apart.
    return this.namesWhere((key) => key[last] === prefix[last] && key.startsWith(prefix));
  }

  /** The names, in any language, whose keys pass the test. */
  namesWhere(test: (key: string) => boolean): number[] {
    const { nodes, keys } = this.names;
    const found: number[] = [];
    for (let at = 0; at < keys.length; at++) if (test(keys[at] ?? '')) found.push(nodes[at] ?? 0);
    return found;
  }

  private get names(): NameList {
    return (this.nameList ??= this.stored?.names() ?? { nodes: [], keys: [] });
  }

  private get lookup(): Map<string, number> {
    if (!this.index) {
      const index = (this.index = new Map<string, number>());
      this.keys.forEach((key, node) => index.set(key, node));
    }
    return this.index;
  }
}
