/** The forms in which a command is asked for its answer. */
import fs from 'node:fs';
import { UsageError } from '../model/session';
import { messageOf } from '../operations/failure';
import { flagOf } from '../operations/inputs';
import type { CommonInput, Format, Operation } from '../operations/operation';

export interface Outputs {
  json: boolean;
  /** One without a file is printed in place of the answer. */
  formats: { format: Format<CommonInput, unknown>; file: string | undefined }[];
}

export function outputsOf({ formats = {} }: Operation, flags: Record<string, unknown>): Outputs {
  const printed = ['json', ...Object.keys(formats)].filter((name) => flags[name] === true);
  if (printed.length > 1) {
    const both = printed.map(flagOf).join(' and ');
    throw new UsageError(`${both} cannot both print. Give ${flagOf(printed[1] ?? '')} a file.`);
  }
  return {
    json: flags.json === true,
    formats: Object.entries(formats).flatMap(([name, format]) => {
      const value = flags[name];
      return value === undefined ? [] : { format, file: typeof value === 'string' ? value : undefined };
    }),
  };
}

export function writeOutput(file: string, text: string): void {
  try {
    fs.writeFileSync(file, text);
  } catch (error) {
    throw new UsageError(`${file} could not be written: ${messageOf(error)}`);
  }
}
