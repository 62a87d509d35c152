import type { Language, Project, ProjectHost } from '../../model/language';
import { folderOf } from '../common/paths';
import { SourceTree } from '../common/tree';
import { words } from '../common/words';
import { devise, pundit, sidekiq, sinatra } from './frameworks/gems';
import { rails } from './frameworks/rails';
import { minitest, rspec } from './frameworks/testing';
import { Gems, isManifest } from './gems';
import { resolve } from './resolver';
import { roleOf } from './roles';
import { semantics } from './semantics';

const rubyFile = { grammar: 'ruby', editorId: 'ruby' };
const builder = { grammar: 'rubyView', editorId: 'ruby' };

function openProject(host: ProjectHost): Project {
  const tree = new SourceTree(host);
  const gems = new Gems(host, tree);
  return {
    resolve: (fromFile, specifier, style) => resolve(tree, gems, fromFile, specifier, style),
    roleOf: (file) => roleOf(tree, gems, file),
    entryPoints: () => [],
    packageOf: (file) => gems.packageOf(folderOf(file)),
  };
}

export const ruby: Language = {
  id: 'ruby',
  label: 'Ruby',
  extensions: {
    ...Object.fromEntries(words('.rb .rake .ru .gemspec .thor').map((it) => [it, rubyFile])),
    '.jbuilder': builder,
    '.builder': builder,
    '.erb': { grammar: 'erb', editorId: 'erb' },
    '.haml': { grammar: 'haml', editorId: 'haml' },
    '.slim': { grammar: 'haml', editorId: 'slim' },
  },
  interpreters: [{ command: /^(j|truffle)?ruby[\d.]*( |$)/, extension: '.rb' }],
  fileNames: new Map(
    words('Rakefile Gemfile Guardfile Capfile Thorfile Fastfile Vagrantfile').map((it) => [it, '.rb']),
  ),
  isManifest,
  dependencyFolders: ['.bundle'],
  environmentMarkers: ['vendor/bundle'],
  openProject,
  semantics,
  calls: { gathersKeywords: true, expectsRefusal: /\bArgumentError\b|\.arity\b/ },
  holes: { modules: /^\./ },
  frameworks: [rails, sinatra, sidekiq, devise, pundit, rspec, minitest],
  caveat: 'most Ruby calls are chosen at run time',
};
