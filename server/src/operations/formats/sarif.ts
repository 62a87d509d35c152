/** Findings as a SARIF 2.1.0 log, for code-scanning services. */
import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import type { Doubt, Place } from '../../model/answer';
import type { Snapshot } from '../../model/snapshot';
import { version } from '../version';

export interface SarifRule {
  id: string;
  level: 'error' | 'warning' | 'note';
  title: string;
  help: string;
}

export interface SarifFinding {
  rule: SarifRule;
  /** By default, the rule's. */
  level?: SarifRule['level'];
  message: string;
  place: Place;
  /** How many columns to mark. Without it, the rest of the line. */
  length?: number;
  /** The same for as long as the cause stands, so that a service follows it across commits. */
  identity: string;
}

/** In a message, brackets make a link and braces a placeholder. */
const messageOf = (text: string) => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });

export function sarifText(
  rules: readonly SarifRule[],
  findings: readonly SarifFinding[],
  doubts: readonly Doubt[],
  { roots }: Snapshot,
): string {
  const baseOf = (root: string | undefined): string => {
    const at = roots.findIndex(({ path }) => path === root);
    return at > 0 ? `SRCROOT${at + 1}` : 'SRCROOT';
  };
  const results = findings.map(({ rule, level = rule.level, message, place, length, identity }) => ({
    ruleId: rule.id,
    ruleIndex: rules.indexOf(rule),
    level,
    message: messageOf(message),
    locations: [
      {
        physicalLocation: {
          artifactLocation: {
            uri: place.file.split('/').map(encodeURIComponent).join('/'),
            uriBaseId: baseOf(place.root),
          },
          region: {
            startLine: place.line,
            startColumn: place.column,
            endColumn: length === undefined ? undefined : place.column + length,
          },
        },
      },
    ],
    partialFingerprints: { 'callscope/v1': createHash('sha256').update(identity).digest('hex').slice(0, 32) },
  }));
  const driver = {
    name: 'Callscope',
    version,
    rules: rules.map(({ id, level, title, help }) => ({
      id,
      shortDescription: { text: title },
      fullDescription: { text: help },
      help: { text: help },
      defaultConfiguration: { level },
    })),
  };
  const toolExecutionNotifications = doubts.map(({ code, message }) => ({
    descriptor: { id: code },
    level: 'note',
    message: messageOf(message),
  }));
  const run = {
    tool: { driver },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    originalUriBaseIds: Object.fromEntries(
      roots.map(({ path }) => [baseOf(path), { uri: pathToFileURL(path).href.replace(/\/?$/, '/') }]),
    ),
    columnKind: 'utf16CodeUnits',
    results,
  };
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return JSON.stringify({ $schema, version: '2.1.0', runs: [run] }, undefined, 2);
}
