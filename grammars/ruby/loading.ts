/** The files that a file loads. Constants need none of them, since a loader may find any by its name. */
import { UNKNOWN } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Timing } from '../../server/src/model/loads';
import { takeNames } from './macros';
import { literalOf, partsOf } from './nodes';
import type { Specials } from './reader';

const OWN_FOLDER = /^(?:#\{)?(?:__dir__|File\.dirname\(__FILE__\))\}?$/;

/** A path, which starts with `./` when it is relative to the file. Undefined when it is computed. */
function pathIn(node: SyntaxNode | undefined): string | undefined {
  if (!node) return undefined;
  if (node.text === '__FILE__') return './_';
  if (OWN_FOLDER.test(node.text)) return '.';
  if (node.type === 'string_content') return node.text;
  const method = node.child('receiver')?.text === 'File' ? node.child('method')?.text : undefined;
  const joins = node.type === 'string' || (node.type === 'binary' && node.has('+'));
  const parts = (joins ? node.children : method ? partsOf(node.child('arguments')) : []).map(pathIn);
  if (parts.length === 0 || parts.includes(undefined)) return undefined;
  if (joins || method === 'join') return parts.join(joins ? '' : '/');
  return method === 'expand_path' ? parts.reverse().join('/') : undefined;
}

export const loading: Specials = {
  'require require_relative require_dependency load autoload'(reader, { name, args, receiverNode }) {
    if (receiverNode && (name !== 'autoload' || args.length < 2) && receiverNode.text !== 'Kernel')
      return undefined;
    if (name === 'autoload') takeNames(reader, args.slice(0, 1));
    const written = args[name === 'autoload' ? 1 : 0];
    const path = pathIn(written);
    if (!written || !path || (name === 'load' && !/\.r(?:b|ake)$/.test(path))) return undefined;
    // A literal `./x` is relative to wherever the program is started, unless `require_relative` is given it.
    const isRelative = name === 'require_relative' || (!literalOf(written) && path.startsWith('./'));
    const { facts } = reader;
    const module = isRelative
      ? facts.import(path.startsWith('.') ? path : `./${path}`)
      : facts.import(path, 'require');
    facts.loads.add(module, written, name === 'autoload' ? { timing: Timing.Later } : {});
    return UNKNOWN;
  },
};
