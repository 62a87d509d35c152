import * as z from 'zod';
import { UsageError } from '../model/session';
import type { ServerChoices } from '../model/settings';

const word = z.string().min(1);
const choice = z.union([word, z.tuple([word], z.string())]);
export const serverChoices = z.record(word, choice);

function parsed<T>(schema: z.ZodType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** From `CALLSCOPE_SERVERS`, then from each `--server`. */
export function choicesFrom(variable: string | undefined, flags: readonly string[]): ServerChoices {
  const choices = variable ? parsed(serverChoices, variable) : {};
  if (!choices) {
    throw new UsageError(
      'CALLSCOPE_SERVERS must be JSON, as in {"<language>": ["<program>", "<argument>"]}.',
    );
  }
  for (const flag of flags) {
    const [, language, value = ''] = /^([^=]+)=(.+)$/s.exec(flag) ?? [];
    const chosen = value.startsWith('[') ? parsed(choice, value) : value;
    if (!language || !chosen) {
      throw new UsageError(
        `--server must be <language>=<program> or <language>=["<program>", "<argument>"], and not "${flag}".`,
      );
    }
    choices[language] = chosen;
  }
  return choices;
}
