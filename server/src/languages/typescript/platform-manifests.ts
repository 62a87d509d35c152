import type { ProjectHost } from '../../model/language';
import { readJson, readToml, stringAt, stringsAt, tableAt } from '../common/manifests';
import { baseName } from '../common/paths';
import { branchesOf } from './package-maps';

/** A manifest of JSR, Deno or Cloudflare Workers. */
export interface PlatformManifest {
  path: string;
  field: string;
  /** The modules that the field names, as written. */
  modules: string[];
  published: boolean;
}

export function readPlatformManifests(host: ProjectHost, manifests: readonly string[]): PlatformManifest[] {
  return manifests.flatMap((path) => {
    const name = baseName(path);
    if (/^(jsr|deno)\./.test(name)) {
      const json = readJson(host, path);
      const modules = branchesOf(json?.exports).flatMap(({ target }) => target ?? []);
      const published = modules.length > 0 && stringAt(json, 'name') !== undefined;
      return [{ path, field: 'exports', modules, published }];
    }
    if (!name.startsWith('wrangler.')) return [];
    const config = name.endsWith('.toml') ? readToml(host, path) : readJson(host, path);
    const modules = [config, ...Object.values(tableAt(config, 'env'))].flatMap((item) =>
      stringsAt(item, 'main'),
    );
    return [{ path, field: 'main', modules, published: false }];
  });
}
