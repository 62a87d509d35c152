import * as z from 'zod';
import type { EditorSettings, InitializationOptions } from '../model/protocol';
import { serverChoices } from '../operations/server-choices';

/** A wrong value falls back to its default, so that one typing slip does not undo the other settings. */
const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const enabled = lenient(z.boolean());

const editorSettings = z.object({
  codeLens: lenient(z.object({ enabled, tests: enabled })),
  deadCode: lenient(
    z.object({ enabled, likelySeverity: lenient(z.enum(['hint', 'information', 'warning', 'off'])) }),
  ),
  review: lenient(z.object({ problems: enabled })),
  precise: lenient(z.object({ enabled })),
  search: lenient(z.object({ modelDir: lenient(z.string()) })),
  servers: lenient(serverChoices),
  minConfidence: lenient(z.number().min(0).max(1)),
  exclude: lenient(z.array(z.string().min(1))),
});

const initializationOptions = z.object({
  trusted: lenient(z.boolean()),
  cacheDir: lenient(z.string()),
  dataDir: lenient(z.string()),
  settings: lenient(editorSettings),
});

export function readOptions(raw: unknown): InitializationOptions {
  return initializationOptions.catch({}).parse(raw);
}

/** Undefined when the change is of some other section, or brings no settings. */
export function readChangedSettings(raw: unknown): EditorSettings | undefined {
  return z.object({ callscope: editorSettings }).safeParse(raw).data?.callscope;
}
