import * as z from 'zod';
import { shortened } from '../analysis/words';
import { DEFAULT_MIN_CONFIDENCE } from '../model/confidence';
import { UsageError } from '../model/session';

export const symbolField = z
  .string()
  .min(1)
  .describe('A name, a qualified name (Cart.total), path:line[:column], or an id');

export const minConfidenceField = z.number().min(0).max(1);

export const commonFields = {
  precise: z
    .boolean()
    .optional()
    .describe('Wait for language servers to settle the calls that this question needs'),
};

export const pageFields = {
  limit: z.int().min(0).default(50).describe('The most items to list'),
  offset: z.int().min(0).default(0).describe('How many items to pass over first'),
};

export const filterFields = {
  scope: z.enum(['all', 'production']).default('all').describe('With production, test files are left out'),
  minConfidence: minConfidenceField
    .default(DEFAULT_MIN_CONFIDENCE)
    .describe('Leave out guesses below this, from 0 to 1'),
};

export const listFields = { ...pageFields, ...filterFields, ...commonFields };

/** Every list takes the same fields, so that a script can pass them without knowing which list it asks for. */
export const unfilteredListFields = {
  ...listFields,
  minConfidence: minConfidenceField.optional().describe('Has no effect on this list'),
};

interface JsonSchema {
  type?: string;
  description?: string;
  enum?: string[];
  default?: string | number | boolean;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

/** The schema of what a caller sends, without the keywords that only cost an agent tokens. */
export function jsonSchemaOf(input: z.ZodObject): JsonSchema & { type: 'object' } {
  const schema = z.toJSONSchema(input, {
    io: 'input',
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      delete jsonSchema.propertyNames;
      delete jsonSchema.value;
    },
  });
  delete schema.$schema;
  return { ...(schema as JsonSchema), type: 'object' };
}

export interface Field extends JsonSchema {
  name: string;
}

export function fieldsOf(input: z.ZodObject): Field[] {
  return Object.entries(jsonSchemaOf(input).properties ?? {}).map(([name, schema]) => ({ name, ...schema }));
}

export function flagOf(field: string): string {
  return `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function complaint(issue: z.core.$ZodIssue, schema: z.ZodObject, label: (field: string) => string): string {
  const subject = issue.path.length > 0 ? label(issue.path.map(String).join('.')) : 'the input';
  switch (issue.code) {
    case 'unrecognized_keys':
      return `${shortened(issue.keys.map(label).join(', '), 200)} is not known; the fields are ${Object.keys(schema.shape).join(', ')}`;
    case 'invalid_type':
      if (issue.input === undefined) return `${subject} is required`;
      return `${subject} must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case 'invalid_value':
      return `${subject} must be one of ${issue.values.map(String).join(', ')}`;
    case 'too_small':
      return issue.origin === 'string'
        ? `${subject} is empty`
        : `${subject} must be at least ${issue.minimum}`;
    case 'too_big':
      return `${subject} must be at most ${issue.maximum}`;
    default:
      return `${subject}: ${issue.message}`;
  }
}

const TYPE_NAMES: Partial<Record<string, string>> = {
  int: 'a whole number',
  boolean: 'true or false',
  object: 'an object',
  record: 'an object',
};

/** Throws a `UsageError` that names each wrong field, as `label` spells it. */
export function checked<Schema extends z.ZodObject>(
  schema: Schema,
  raw: unknown,
  label = (field: string) => `"${field}"`,
): z.output<Schema> {
  const parsed = schema.safeParse(raw ?? {}, { reportInput: true });
  if (parsed.success) return parsed.data;
  const complaints = parsed.error.issues.map((issue) => complaint(issue, schema, label));
  throw new UsageError(`${complaints.join('; ')}.`);
}
