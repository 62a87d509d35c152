/** What a project's build files say that it makes. They are searched for telling words, and never run. */
import type { ProjectHost } from '../../model/language';
import { readText } from '../common/manifests';
import { baseName, folderOf } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { BUILD_FILE } from './files';

const MAKES_LIBRARY =
  /\b\w*library\s*\(|\b\w+_add_module\s*\(|\b(?:shared|extension)_module\s*\(|_(?:LT)?LIBRARIES\s*\+?=|-shared\b|\$[({]AR[)}]|\bar\s+-?[rc]|\bobj-m\b|\blib\S*\.(?:a|so)\b/i;
const MAKES_PROGRAM = /\b(?:add_executable|executable|cc_binary)\s*\(|\bs?bin_PROGRAMS\b|^\[env:/im;
const NAMES_HEADERS =
  /\b(?:install|install_headers)\s*\([^)]*|\bPUBLIC_HEADERS?\b[^)]*|include_HEADERS\s*\+?=(?:\\\n|.)*|\bhdrs\s*=\s*\[[^\]]*/gi;

export interface Build {
  folder: string;
  makesLibrary: boolean;
  makesProgram: boolean;
  /** The base names of the headers that it installs or exports. */
  headers: string[];
}

export function readBuilds(host: ProjectHost, tree: SourceTree): Build[] {
  return tree.manifests
    .filter((path) => BUILD_FILE.test(baseName(path)))
    .map((path) => {
      const text = (readText(host, path) ?? '').replaceAll(/#.*/g, '');
      const listed = text.match(NAMES_HEADERS)?.join(' ') ?? '';
      return {
        folder: folderOf(path),
        makesLibrary: MAKES_LIBRARY.test(text),
        makesProgram: MAKES_PROGRAM.test(text),
        headers: listed.split(/[^\w.+-]+/).filter((word) => /\.h(?:h|pp|xx)?$/.test(word)),
      };
    });
}
