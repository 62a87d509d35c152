import { count, grouped } from '../../analysis/words';
import type { Page } from '../../model/answer';
import type { DoctorResult, FileRef, StatusResult } from '../../model/results';
import type { IndexStatus, ServerStatus } from '../../model/session';
import { captureRow } from './coverage';
import { faint, type Line, row, section, strong, type View } from './view';

const NAMES_SHOWN = 10;

export function indexText({ roots, files, symbols, calls }: StatusResult): Line[] {
  const totals = `${count(files, 'file')}, ${count(symbols, 'symbol')} and ${count(calls.sites, 'call')}`;
  return [strong(`Indexed ${totals} in ${roots.join(', ')}`)];
}

function callRows({ calls }: StatusResult): Line[] {
  const width = grouped(calls.sites).length;
  const share = (sites: number, meaning: string) =>
    row(
      1,
      grouped(sites).padStart(width),
      `${((100 * sites) / calls.sites).toFixed(1).padStart(5)}%`,
      meaning,
    );
  if (calls.sites === 0) return [];
  return [
    share(calls.certain, 'certain'),
    share(calls.outside, 'to built-ins and outside packages'),
    share(calls.ambiguous, 'ambiguous: only uncertain targets'),
    share(calls.unresolved, 'unresolved: no known target'),
  ];
}

function serverRows(server: ServerStatus, withInstall: boolean): Line[] {
  const { name, version = '', language, state, detail, install, command } = server;
  const needsInstall = state === 'missing' || (withInstall && state === 'failed');
  return [
    row(1, `${name} ${version}`.trim(), faint(language), detail ? `${state}: ${detail}` : state),
    ...(withInstall && command ? [row(2, faint(command))] : []),
    ...(needsInstall ? [row(2, install)] : []),
  ];
}

export function indexRows({ tool, folder, documents, holding, calls }: IndexStatus): Line[] {
  const use = `holds for ${grouped(holding)} of its ${count(documents, 'file')}, and settles ${count(calls, 'call')}`;
  return [row(1, tool, faint(folder), use)];
}

function statusLines(result: StatusResult, view: View, withInstall: boolean): Line[] {
  const fileRows = (page: Page<FileRef & { reason: string }>) =>
    page.items.map((file) => row(1, view.path(file), faint(file.reason)));
  const languages = Object.entries(result.languages).map(([id, files]) => row(1, id, count(files, 'file')));
  return [
    ...indexText(result),
    ...section('Languages', languages),
    ...section('Calls', callRows(result)),
    ...section('Skipped', fileRows(result.skipped)),
    ...section('Partly parsed', fileRows(result.partlyParsed)),
    ...section(
      'Language servers',
      result.servers
        .filter(({ language }) => language in result.languages)
        .flatMap((server) => serverRows(server, withInstall)),
    ),
    ...section('SCIP indexes', result.indexes.flatMap(indexRows)),
    ...section('Coverage', result.coverage.map(captureRow)),
    ...section('Cache', [row(1, result.cacheFolder)]),
  ];
}

export function statusText(result: StatusResult, view: View): Line[] {
  return statusLines(result, view, false);
}

export function doctorText(result: DoctorResult, view: View): Line[] {
  const { items, total } = result.unresolvedNames;
  const names = items
    .slice(0, NAMES_SHOWN)
    .map(({ name, calls }) => row(1, name || '(an expression)', faint(count(calls, 'call'))));
  const title = `Unresolved calls outside tests: the commonest ${names.length} of ${count(total, 'name')}`;
  return [...statusLines(result, view, true), ...section(title, names)];
}
