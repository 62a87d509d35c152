import type { Framework } from '../../../model/rules';
import { loaded } from './loaded';

const CONFIGURATION = "a tool's configuration";
const NAMES = `{*.{config,conf}{,.*},.*rc,{vitest,jest}.{workspace,setup},{g,G}{ulp,runt}file{,.*},{knex,danger,plop,.pnpm}file,gatsby-{node,config,browser,ssr},global{-s,.s,S}etup,global{-t,.t,T}eardown}`;

export const tools: Framework = {
  name: 'Tools',
  rules: [
    // Below `src`, an `app.config.ts` is an ordinary module.
    loaded(
      `/{,!(src|app|lib)/,!(src|app|lib)/!(src|app|lib)/,!(src|app|lib)/!(src|app|lib)/!(src|app|lib)/}${NAMES}`,
      '*',
      CONFIGURATION,
    ),
    loaded('.{storybook,vitepress,vuepress,config}/{*,theme/index}', '*', CONFIGURATION),
    loaded('{.hygen,_templates}/**/{index,prompt}', '*', 'a generator of Hygen'),
    { files: '.*/**', exported: '*', is: 'possible', reason: "in a tool's folder" },
    { within: { named: '*Plugin' }, named: 'apply', is: 'hook', reason: 'called by a bundler on its plugin' },
    {
      within: { named: '*Reporter' },
      named: 'on* printsToStdio',
      is: 'hook',
      reason: 'called by a test runner on its reporter',
    },
    {
      within: { kind: 'class', files: '*.{config,conf}.*' },
      public: true,
      is: 'possible',
      reason: "in a tool's configuration",
    },
    loaded('*.{stories,story}', '*', 'a Storybook story'),
    loaded('cypress/plugins/index', '*', "Cypress's plugins"),
    loaded('__mocks__/**/*', '*', 'a mock that the test runner loads'),
  ],
};

const VIEWS = `TreeDataProvider TreeItem Disposable CodeLensProvider HoverProvider CompletionItemProvider DefinitionProvider
  CodeActionProvider DocumentSymbolProvider WebviewViewProvider TextDocumentContentProvider QuickPickItem`;

export const vscode: Framework = {
  name: 'VS Code',
  packages: 'engines.vscode',
  rules: [
    loaded('extension{,.*}', 'activate deactivate', 'called by VS Code'),
    loaded('test{,s}/**/index', 'run', "the runner of an extension's tests"),
    {
      named: 'provide* resolve* prepareRename getTreeItem getChildren getParent dispose onDidChange*',
      within: { kind: 'class' },
      public: true,
      is: 'hook',
      reason: 'called by VS Code on a provider',
    },
    {
      within: { extends: 'vscode.TreeItem vscode.QuickPickItem' },
      named:
        'label id description detail tooltip iconPath resourceUri command contextValue collapsibleState checkboxState accessibilityInformation picked alwaysShow buttons kind',
      is: 'hook',
      reason: 'read by VS Code',
    },
    { extends: VIEWS.split(/\s+/).map((name) => `vscode.${name}`), is: 'inert' },
  ],
};
