import fs from 'node:fs';
import path from 'node:path';
import type { Places, ServerSpec } from '../../model/servers';
import { packageVersion } from '../common/programs';

const PLATFORM = `${process.platform}-${process.arch}`;

/** The folders of the packages that a `tsc` on PATH, or the project, may come from. */
function packages(places: Places): string[] {
  const linked = ['tsc', 'tsgo'].flatMap((name) => places.files(places.path, name));
  const manifests = ['typescript', '@typescript/native-preview'].map(
    (name) => `node_modules/${name}/package.json`,
  );
  return [
    ...manifests.flatMap((manifest) => places.files(places.projects, manifest)).map((it) => [it, '..']),
    ...linked.map((file) => [file, '../..']),
    // On Windows, npm puts a script beside its `node_modules` in place of a link.
    ...manifests.flatMap((manifest) => places.files(places.path, manifest)).map((it) => [it, '..']),
  ].map(([file = '', up = '']) => path.resolve(fs.realpathSync(file), up));
}

/** The binary is in a package of its own, inside the main one or beside it. */
function binariesOf(places: Places, folder: string): string[] {
  const modules = [`${folder}/node_modules`, path.dirname(folder), path.resolve(folder, '../..')];
  return [
    ...places.programs(modules, `@typescript/typescript-${PLATFORM}/lib/tsc`),
    ...places.programs(modules, `@typescript/native-preview-${PLATFORM}/lib/tsgo`),
  ];
}

const NO_DOWNLOADS = {
  disableAutomaticTypeAcquisition: true,
  tsserver: { automaticTypeAcquisition: { enabled: false } },
};

export const nativeServer: ServerSpec = {
  name: 'tsc',
  install: 'To install it: npm install --global typescript@7',
  program: /^(tsc|tsgo)$/,
  seesChanges: 'opened',
  followsValues: true,
  locate(places) {
    for (const folder of packages(places)) {
      const version = packageVersion(folder) ?? '';
      const program = parseInt(version) >= 7 ? places.programAt(binariesOf(places, folder)[0]) : undefined;
      if (program) return { ...program, version };
    }
    const inExtension = (name: string) =>
      places.programs(places.extensions, `typescriptteam.native-preview-*/lib/${name}`);
    return places.programAt(['tsc', 'tsgo'].flatMap(inExtension)[0]);
  },
  setUp: () => ({
    args: ['--lsp', '--stdio'],
    initializationOptions: { runExternalCode: false },
    configuration: { 'js/ts': NO_DOWNLOADS, typescript: NO_DOWNLOADS, javascript: NO_DOWNLOADS },
  }),
};
