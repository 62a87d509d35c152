import type * as z from 'zod';
import type { Operation } from './operation';

export function isOptional(operation: Operation, field: string): boolean {
  return (operation.input.shape[field] as z.ZodType).safeParse(undefined).success;
}

/** `<symbol>`, or `[symbol]` when the schema lets it be left out. */
export function argumentUsage(operation: Operation, field: string): string {
  return isOptional(operation, field) ? `[${field}]` : `<${field}>`;
}
