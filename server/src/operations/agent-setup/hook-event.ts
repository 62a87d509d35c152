/** What a coding agent tells a hook of an edit, and how the hook answers. */
import path from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../model/session';
import { checked } from '../inputs';

export interface PlannedEdit {
  absolutePath: string;
  /** The passages that it touches. None when it replaces or deletes the whole file. */
  passages: Passage[];
}

export interface Passage {
  text: string;
  /** Of its lines, from 0, those that change. The others only tell where it is. */
  changed: number[];
}

export interface HookEvent {
  name: 'PreToolUse' | 'PostToolUse' | 'postToolUse';
  edits: PlannedEdit[];
}

function replacement(before = '', after = ''): Passage {
  const [old, current] = [before.split(/\r?\n/), after.split(/\r?\n/)];
  const first = old.findIndex((line, at) => line !== current[at]);
  const last = old.findLastIndex((line, at) => line !== current[at + current.length - old.length]);
  // Where lines are only inserted, the line above them stands for the place.
  const above = Math.max(0, (first < 0 ? old.length : first) - 1);
  const changed = first < 0 || last < first ? [above] : [...old.keys()].slice(first, last + 1);
  return { text: old.join('\n'), changed };
}

function hunk(text: string): Passage {
  const lines = text
    .split('\n')
    .slice(1)
    .filter((line) => /^[ +-]/.test(line));
  const side = (left: string) =>
    lines.flatMap((line) => (line.startsWith(left) ? [] : line.slice(1))).join('\n');
  return replacement(side('+'), side('-'));
}

/** Codex's own patch format. */
function patchEdits(patch: string, folder: string): PlannedEdit[] {
  return patch
    .replaceAll('\r\n', '\n')
    .split(/^(?=\*\*\* \w+ File: )/m)
    .flatMap((part) => {
      const [, file] = /^\*\*\* (?:Update|Delete) File: (.+)/.exec(part) ?? [];
      const passages = part
        .split(/^(?=@@)/m)
        .map(hunk)
        .filter(({ text }) => text !== '');
      return file === undefined ? [] : { absolutePath: path.resolve(folder, file.trim()), passages };
    });
}

export function hookEventIn(json: string): HookEvent {
  const strings = { old_string: z.string().optional(), new_string: z.string().optional() };
  const schema = z.object({
    hook_event_name: z.enum(['PreToolUse', 'PostToolUse', 'postToolUse']),
    cwd: z.string().optional(),
    tool_input: z
      .object({
        file_path: z.string().optional(),
        command: z.string().optional(),
        edits: z.array(z.object(strings)).optional(),
        ...strings,
      })
      .catch({}),
  });
  let raw: unknown;
  try {
    raw = JSON.parse(json);
  } catch {
    throw new UsageError("A hook reads its agent's event, as JSON, on standard input.");
  }
  const { hook_event_name: name, cwd = '.', tool_input: tool } = checked(schema, raw);
  if (tool.file_path === undefined) return { name, edits: patchEdits(tool.command ?? '', cwd) };
  const passages = (tool.edits ?? [tool]).flatMap((it) =>
    it.old_string ? replacement(it.old_string, it.new_string) : [],
  );
  return { name, edits: [{ absolutePath: path.resolve(cwd, tool.file_path), passages }] };
}

/** It only adds context: a hook never allows, refuses or changes an edit. */
export function hookOutput({ name }: HookEvent, context: string): object {
  return name === 'postToolUse'
    ? { additional_context: context }
    : { hookSpecificOutput: { hookEventName: name, additionalContext: context } };
}
