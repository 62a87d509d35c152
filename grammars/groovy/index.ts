import { UNKNOWN } from '../../server/src/extract/draft';
import type { Grammar } from '../../server/src/extract/extractor';
import { Trait } from '../../server/src/model/facts';
import { handlerTable } from '../common/walker';
import { javaHandlers, readFile, types } from '../java';
import { generateUnlessWritten } from '../java/generated';
import { hasModifier } from '../java/modifiers';
import { capitalised } from '../java/names';
import { Reader, type ClassFrame, type Field } from '../java/reader';
import { groovyHandlers } from './expressions';
import { memberHandlers } from './members';
import { parse } from './syntax/parse';

const values = handlerTable(javaHandlers, groovyHandlers, memberHandlers);

/** A field that says nothing of who may use it is a property, whose accessors the compiler writes. */
function addAccessors(reader: Reader, { declaration: owner }: ClassFrame, fields: readonly Field[]): void {
  for (const { declaration, node } of fields) {
    // Any file may give it a value of another type.
    if (!hasModifier(node, 'final')) declaration.type ??= UNKNOWN;
    if (
      node.type === 'enum_constant' ||
      ['public', 'protected', 'private'].some((it) => hasModifier(node, it))
    )
      continue;
    const [stem, traits] = [capitalised(declaration.name), declaration.traits & Trait.Static];
    generateUnlessWritten(reader, owner, {
      name: `get${stem}`,
      returns: declaration.type ?? UNKNOWN,
      traits,
    });
    generateUnlessWritten(reader, owner, { name: `set${stem}`, parameters: [declaration.type], traits });
  }
}

export const groovy: Grammar = {
  wasm: 'java',
  parse,
  read(facts) {
    const reader = new Reader(facts, values, types);
    reader.isDynamic = true;
    reader.completeClass = (frame, fields) => addAccessors(reader, frame, fields);
    readFile(reader);
  },
};
