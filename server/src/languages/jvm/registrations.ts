/** Classes that files other than source name, and that a container or a launcher then loads. */
import { groupBy } from '../../common/collections';
import type { EntryPoint, ProjectHost } from '../../model/language';
import { typeKey } from '../../model/facts';
import { readText } from '../common/manifests';
import { baseName, folderOf } from '../common/paths';
import { distinctEntryPoints } from '../common/targets';
import type { SourceTree } from '../common/tree';
import { captures, withoutXmlComments } from './build-file';
import type { Builds } from './builds';
import { sourceSetOf } from './source-sets';

/** A file in `META-INF/services` is named after an interface. */
const SERVICE = /^[a-z]\w*(?:\.\w+)*\.[A-Z][a-z]*[\w$]*[a-z][\w$]*$/;
const DESCRIPTOR =
  /^(?:AndroidManifest|web|web-fragment|persistence|orm|beans|plugin|faces-config|struts|testng|ejb-jar|hibernate\.cfg|logback[\w-]*|log4j[\w-]*|[\w-]*(?:[cC]ontext|-servlet|-beans)[\w-]*)\.xml$|^(?:log4j2?|logging)\.properties$|^(?:MANIFEST\.MF|spring\.(?:factories|handlers))$|^org\.[\w.]+\.imports$/;
const QUALIFIED_CLASS = /(?<![\w.$])((?:[a-z]\w*\.)+[A-Z][\w$]*)/g;
const RELATIVE_COMPONENT =
  /android:(?:name|targetActivity|backupAgent)\s*=\s*"\.?((?:[a-z]\w*\.)*[A-Z][\w$]*)"/g;

export const isRegistry = (fileName: string): boolean => DESCRIPTOR.test(fileName) || SERVICE.test(fileName);

const stemOf = (file: string): string => baseName(file).replace(/\.\w+$/, '');

class Classes {
  private readonly byStem: Map<string, string[]>;

  constructor(tree: SourceTree) {
    this.byStem = groupBy(tree.files, stemOf);
  }

  /** `name` may lack the start of its package. The class is looked for in the files that bear its name. */
  entriesFor(name: string, reason: string): EntryPoint[] {
    const steps = name.split('.');
    const [outer = '', ...nested] = steps.pop()?.split('$').filter(Boolean) ?? [];
    const files = this.byStem.get(outer) ?? [];
    const inPackage = files.filter((it) => folderOf(it).endsWith(['', ...steps].join('/')));
    return (inPackage.length > 0 ? inPackage : files).map((file) => {
      const inSet = inPackage.length > 0 ? sourceSetOf(folderOf(file))?.packageSteps : undefined;
      const whole = inSet && inSet.length > steps.length ? inSet : steps;
      // The module holds its outermost package by the plain name, and the rest are looked up as types are.
      const keys = [...whole, outer, ...nested].map((it, at) =>
        at === 0 && whole.length > 0 ? it : typeKey(it),
      );
      return { file, name: keys.join('.'), reason };
    });
  }
}

function namesIn(path: string, text: string): string[] {
  const isXml = path.endsWith('.xml');
  const plain = isXml ? withoutXmlComments(text) : text.replaceAll(/#.*/g, '');
  // A jar's manifest breaks its lines anywhere.
  const joined = path.endsWith('.MF') ? plain.replaceAll('\n ', '') : plain;
  return [...captures(joined, QUALIFIED_CLASS), ...(isXml ? captures(joined, RELATIVE_COMPONENT) : [])];
}

export function registeredClasses(host: ProjectHost, tree: SourceTree, builds: Builds): EntryPoint[] {
  const classes = new Classes(tree);
  const started = [...builds.modules.values()]
    .flatMap(({ files }) => files)
    .flatMap(({ path, mainClasses }) =>
      mainClasses.flatMap((name) => classes.entriesFor(name, `a main class of ${tree.label(path)}`)),
    );
  const registered = tree.manifests
    .filter((path) => DESCRIPTOR.test(baseName(path)) || folderOf(path).endsWith('/META-INF/services'))
    .flatMap((path) =>
      namesIn(path, readText(host, path) ?? '').flatMap((name) =>
        classes.entriesFor(name, `registered in ${tree.label(path)}`),
      ),
    );
  return distinctEntryPoints([...started, ...registered]);
}
