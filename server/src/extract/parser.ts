import { Language, Parser } from 'web-tree-sitter';
import { assetPath } from '../assets';
import { FILE_LIMITS } from '../model/limits';
import { Refusal, type SyntaxTree } from './syntax';
import { TreeCopier } from './tree-copy';

/** How often tree-sitter reports progress. */
const STEPS_A_REPORT = 100;

const PAGE_BYTES = 2 ** 16;
/** As the runtime would choose for itself. */
const MEMORY = { initial: 2 ** 25 / PAGE_BYTES, maximum: 2 ** 31 / PAGE_BYTES };

interface Memory {
  buffer: ArrayBuffer;
}
// TypeScript declares it only with the browser's library.
declare const WebAssembly: { Memory: new (pages: typeof MEMORY) => Memory };

let runtime: Promise<Memory> | undefined;

async function startRuntime(): Promise<Memory> {
  const options = {
    locateFile: (name: string) => assetPath('wasm', name),
    wasmMemory: new WebAssembly.Memory(MEMORY),
  };
  await Parser.init(options);
  return options.wasmMemory;
}

export class SyntaxParser {
  private readonly parser = new Parser();

  private constructor(
    language: Language,
    private readonly copier: TreeCopier,
  ) {
    this.parser.setLanguage(language);
  }

  static async load(grammar: string): Promise<SyntaxParser> {
    const memory = await (runtime ??= startRuntime());
    const language = await Language.load(assetPath('wasm', `${grammar}.wasm`));
    return new SyntaxParser(language, new TreeCopier(language, () => memory.buffer));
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
      return this.copier.copy(tree, text);
    } finally {
      tree.delete();
    }
  }
}
