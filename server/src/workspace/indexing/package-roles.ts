import type { FileRole, Language, Package, Project } from '../../model/language';
import { plainMatcher } from '../../model/name-patterns';
import type { Root } from '../../model/settings';
import { pathBelow } from '../paths';

type PackageRole = Pick<FileRole, 'packageFolder' | 'frameworks'>;

function roleOf({ folder, dependencies }: Package, { frameworks = [] }: Language, root: Root): PackageRole {
  const names = [...dependencies];
  const active = frameworks.filter(({ packages }) => packages && names.some(plainMatcher(packages)));
  const packageFolder = pathBelow(root.path, folder);
  return {
    ...(packageFolder && { packageFolder }),
    ...(active.length > 0 && { frameworks: active.map(({ name }) => name).join() }),
  };
}

/** Which package each file is in, and the frameworks that its manifests switch on. */
export class PackageRoles {
  /** By language and folder. */
  private readonly ofFolders = new Map<string, PackageRole>();
  private readonly ofPackages = new Map<string, PackageRole>();

  of(file: string, project: Project, language: Language, root: Root): PackageRole {
    const key = `${language.id} ${file.slice(0, file.lastIndexOf('/'))}`;
    let role = this.ofFolders.get(key);
    if (role) return role;
    const found = project.packageOf?.(file);
    const packageKey = `${language.id} ${root.path} ${found?.folder ?? ''}`;
    role = this.ofPackages.get(packageKey) ?? (found ? roleOf(found, language, root) : {});
    if (found) this.ofPackages.set(packageKey, role);
    this.ofFolders.set(key, role);
    return role;
  }
}
