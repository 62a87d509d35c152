import type { BodySyntax } from '../../server/src/extract/bodies/syntax';
import { javaBodies } from '../java/body-syntax';

/** Its text is rewritten to be read as Java, so the tree does not show every use of a name. */
export const groovyBodies = (): BodySyntax => ({ ...javaBodies(), unchecked: ['unused-parameter'] });
