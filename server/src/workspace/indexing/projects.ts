/** Each language's view of the workspace's manifests, and a record of every file that it depends on. */
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { append } from '../../common/collections';
import { contentHash, decodeText } from '../../extract/text';
import type { Doubt } from '../../model/answer';
import { familyOf, type EntryPoint, type FileRole, type Language, type Project } from '../../model/language';
import type { Listing } from '../../model/listing';
import type { Input } from '../../model/records';
import type { Root } from '../../model/settings';
import { pathBelow } from '../paths';
import { PackageRoles } from './package-roles';
import { dialectOf } from './sources';
import { stampOf, timesOnDisk, trustedStamp } from './stamps';

const MAX_INPUT_BYTES = 64 * 2 ** 20;

function readInput(
  file: string,
  manifest: boolean,
  { overlay }: Listing,
): { input: Input; bytes: Uint8Array | undefined } {
  if (overlay?.has(file)) {
    const given = overlay.get(file);
    return { input: { stamp: '', hash: given ? contentHash(given) : '', manifest }, bytes: given };
  }
  const times = timesOnDisk(file);
  let bytes: Buffer | undefined;
  try {
    if (times.size >= 0 && times.size <= MAX_INPUT_BYTES && fs.statSync(file).isFile())
      bytes = fs.readFileSync(file);
  } catch {
    // Unreadable is as good as absent.
  }
  return { input: { stamp: trustedStamp(times), hash: bytes ? contentHash(bytes) : '', manifest }, bytes };
}

/** The inputs as they are now, and whether the content of any differs. */
export function checkInputs(
  known: ReadonlyMap<string, Input>,
  listing: Listing,
  touched: ReadonlySet<string>,
) {
  const inputs = new Map<string, Input>();
  let changed = false;
  let restamped = false;
  for (const file of new Set([...known.keys(), ...listing.manifests.keys()])) {
    const before = known.get(file);
    const listed = listing.manifests.get(file) ?? listing.sources.get(file);
    const stands = before?.stamp === stampOf(listed ?? timesOnDisk(file)) && !touched.has(file);
    const input = before && stands ? before : readInput(file, before?.manifest ?? true, listing).input;
    inputs.set(file, { ...input, listed: listing.manifests.has(file) });
    changed ||= input.hash !== before?.hash || (before.listed ?? false) !== listing.manifests.has(file);
    restamped ||= input.stamp !== before?.stamp;
  }
  return { inputs, changed, restamped };
}

export class Projects {
  readonly problems: Doubt[] = [];
  private readonly opened = new Map<string, Project>();
  private readonly packages = new PackageRoles();
  private readonly testGlobs = new Map<Root, (path: string) => boolean>();

  /** Adds to `inputs` whatever the projects read. */
  constructor(
    private readonly languages: readonly Language[],
    private readonly listing: Listing,
    public inputs: Map<string, Input>,
  ) {}

  of(language: Language): Project {
    const family = familyOf(language);
    let project = this.opened.get(family);
    if (!project) this.opened.set(family, (project = this.open(this.firstOfFamily(language))));
    return project;
  }

  roleOf(
    language: Language,
    file: string,
    root: Root,
    relativePath: string,
    generatedHeader: boolean,
  ): FileRole {
    const role = this.of(language).roleOf(file);
    const { tests, kind } = root.settings;
    let isTest = this.testGlobs.get(root);
    if (!isTest) {
      const globs = tests.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]);
      this.testGlobs.set(root, (isTest = globs.length > 0 ? picomatch(globs, { dot: true }) : () => false));
    }
    return {
      ...role,
      ...this.packages.of(file, this.of(language), language, root),
      test: role.test || isTest(relativePath),
      generated: role.generated || generatedHeader,
      kind: kind ?? role.kind,
    };
  }

  /** By file. */
  entryPoints(): Map<string, EntryPoint[]> {
    const entries = new Map<string, EntryPoint[]>();
    for (const language of this.languages) {
      if (this.firstOfFamily(language) !== language || this.sourcesOf(language).size === 0) continue;
      for (const entry of this.of(language).entryPoints()) {
        const kind = this.listing.sources.get(entry.file)?.root.settings.kind;
        if (!entry.isApi || kind !== 'application') append(entries, entry.file, entry);
      }
    }
    return entries;
  }

  private firstOfFamily(language: Language): Language {
    return this.languages.find((it) => familyOf(it) === familyOf(language)) ?? language;
  }

  private sourcesOf(language: Language): Set<string> {
    const files = [...this.listing.sources].filter(
      ([file, listed]) => familyOf(dialectOf(this.languages, file, listed).language) === familyOf(language),
    );
    return new Set(files.map(([file]) => file).sort());
  }

  private open(language: Language): Project {
    const { roots, manifests, sources } = this.listing;
    let opening = true;
    const project = language.openProject({
      roots: roots.map((root) => root.path),
      sources: this.sourcesOf(language),
      manifests: new Set(
        [...manifests.keys()].filter((file) => language.isManifest(path.posix.basename(file))).sort(),
      ),
      readText: (file) => {
        const { input, bytes } = readInput(file, opening && !sources.has(file), this.listing);
        if (!this.inputs.has(file)) this.inputs.set(file, input);
        return bytes && decodeText(bytes);
      },
      reportProblem: (file, message) => {
        const shown = roots.map((root) => pathBelow(root.path, file)).find(Boolean) ?? file;
        this.problems.push({ code: 'invalid-manifest', message: `${shown}: ${message}` });
      },
    });
    opening = false;
    return project;
  }
}
