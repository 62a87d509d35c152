import { Language, Parser, type Tree } from 'web-tree-sitter';
import { assetPath } from '../assets';
import { FILE_LIMITS } from '../model/limits';
import { Refusal, SyntaxNode, type Span, type SyntaxTree } from './syntax';

/**
 * The runtime's own cursor functions, which act on a cursor kept in its transfer buffer. The public TreeCursor
 * copies that cursor in and out on every call, which makes a walk as slow as the parse. A test holds the two
 * to the same tree.
 */
type CursorCall = (tree: number) => number;
type Runtime = Record<
  `_ts_tree_cursor_${
    | 'new'
    | 'delete'
    | 'goto_first_child'
    | 'goto_next_sibling'
    | 'goto_parent'
    | 'current_node_type_id'
    | 'current_field_id'
    | 'current_node_is_missing'
    | 'start_index'
    | 'end_index'}_wasm`,
  CursorCall
>;

const Role = { Node: 0, Token: 1, Punctuation: 2, Comment: 3 } as const;
const PUNCTUATION = /^[()[\]{},;.:"'`]$/;
const ERROR_TYPE_ID = 0xffff;
/** How often tree-sitter reports progress. */
const STEPS_A_REPORT = 100;

let runtime: Promise<Runtime> | undefined;

async function startRuntime(): Promise<Runtime> {
  // Emscripten adds its exports to the options object.
  const module = { locateFile: (name: string) => assetPath('wasm', name) };
  await Parser.init(module);
  return module as unknown as Runtime;
}

function roleOf(language: Language, typeId: number): number {
  const type = language.types[typeId] ?? '';
  if (!language.nodeTypeIsNamed(typeId)) return PUNCTUATION.test(type) ? Role.Punctuation : Role.Token;
  return type.endsWith('comment') || type === 'line_continuation' ? Role.Comment : Role.Node;
}

export class SyntaxParser {
  private readonly parser = new Parser();
  private readonly roles: Uint8Array;

  private constructor(
    private readonly wasm: Runtime,
    private readonly language: Language,
  ) {
    this.parser.setLanguage(language);
    this.roles = Uint8Array.from(language.types, (_, typeId) => roleOf(language, typeId));
  }

  static async load(grammar: string): Promise<SyntaxParser> {
    const wasm = await (runtime ??= startRuntime());
    return new SyntaxParser(wasm, await Language.load(assetPath('wasm', `${grammar}.wasm`)));
  }

  /** `repaired`, of the same length, is parsed in place of `text`; nodes still show the real text. */
  parse(text: string, repaired = text): SyntaxTree {
    const deadline = performance.now() + FILE_LIMITS.parseMilliseconds;
    let steps = 0;
    const tree = this.parser.parse(repaired, null, {
      progressCallback: () =>
        (steps += STEPS_A_REPORT) > FILE_LIMITS.parseSteps || performance.now() > deadline,
    });
    if (!tree) {
      this.parser.reset();
      if (steps > FILE_LIMITS.parseSteps) throw new Refusal('its syntax tree would take too much memory');
      throw new Refusal(`parsing took more than ${FILE_LIMITS.parseMilliseconds / 1000} seconds`);
    }
    try {
      return this.copy(tree, text);
    } finally {
      tree.delete();
    }
  }

  private copy(tree: Tree, text: string): SyntaxTree {
    const { wasm } = this;
    const address = (tree as unknown as { 0: number })[0];
    const damaged = tree.rootNode.hasError;
    // Reading the root leaves it in the transfer buffer, where the new cursor starts from.
    const root = new SyntaxNode('root', undefined, 0, tree.rootNode.endIndex, text);
    wasm._ts_tree_cursor_new_wasm(address);
    try {
      const copied = { text, root, comments: [], errors: [] };
      if (wasm._ts_tree_cursor_goto_first_child_wasm(address)) this.copyBelow(address, copied, damaged);
      return damaged && copied.errors.length === 0 ? { ...copied, errors: [root] } : copied;
    } finally {
      wasm._ts_tree_cursor_delete_wasm(address);
    }
  }

  private copyBelow(address: number, { text, root, comments, errors }: SyntaxTree, damaged: boolean): void {
    const { wasm, roles } = this;
    const { types, fields } = this.language;
    const span = (): Span => ({
      start: wasm._ts_tree_cursor_start_index_wasm(address),
      end: wasm._ts_tree_cursor_end_index_wasm(address),
    });
    const ancestors: SyntaxNode[] = [];
    let parent = root;
    for (;;) {
      const typeId = wasm._ts_tree_cursor_current_node_type_id_wasm(address);
      const type = types[typeId] ?? 'ERROR';
      const role = roles[typeId] ?? Role.Node;
      if (
        damaged &&
        (typeId === ERROR_TYPE_ID || wasm._ts_tree_cursor_current_node_is_missing_wasm(address))
      ) {
        errors.push(span());
      }
      if (role === Role.Token) {
        (parent.tokens ??= []).push(type);
      } else if (role === Role.Comment) {
        comments.push(span());
      } else if (role === Role.Node) {
        const field = fields[wasm._ts_tree_cursor_current_field_id_wasm(address)] ?? undefined;
        const start = wasm._ts_tree_cursor_start_index_wasm(address);
        const node = new SyntaxNode(type, field, start, wasm._ts_tree_cursor_end_index_wasm(address), text);
        if (parent.children.length === 0) parent.children = [node];
        else (parent.children as SyntaxNode[]).push(node);
        if (wasm._ts_tree_cursor_goto_first_child_wasm(address)) {
          if (ancestors.push(parent) > FILE_LIMITS.nesting) {
            throw new Refusal(`it nests more than ${FILE_LIMITS.nesting} levels deep`);
          }
          parent = node;
          continue;
        }
      }
      while (!wasm._ts_tree_cursor_goto_next_sibling_wasm(address)) {
        const above = ancestors.pop();
        if (!above) return;
        wasm._ts_tree_cursor_goto_parent_wasm(address);
        parent = above;
      }
    }
  }
}
