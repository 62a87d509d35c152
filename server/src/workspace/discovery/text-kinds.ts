/** Which files are templates or configuration, by their names. */
import { isPageName } from '../../model/pages/explorer';

const TEMPLATES =
  'jinja2?|j2|njk|djhtml|mako|pt|erb|haml|slim|jbuilder|builder|rabl|twig|latte|phtml|cshtml|vbhtml|' +
  'razor|aspx|ascx|asax|xaml|axaml|fxml|jspx?|tagx?|peb|gsp|ftlh?|vm|mustache|hbs|handlebars|ejs|pug|liquid|tmpl|tpl|gohtml|' +
  'gotmpl|templ|tera|ui|qml|kv';
const CONFIGURATION =
  'ya?ml|json[c5]?|toml|ini|cfg|conf|config|xml|zcml|properties|factories|imports|neon|env|tf|tfvars|hcl|' +
  'gradle|service|ru|pro|dockerfile|[a-z]{2}proj|props|targets|graphqls?|feature|robot';
const NAMES =
  '(?:Docker|Container|Proc|Make|Just|Jenkins)file(?:\\..+)?|justfile|\\.env(?:\\..+)?|\\.flaskenv|crontab';

const TEMPLATE = new RegExp(`^(?:${TEMPLATES})$`);
const SETTINGS = new RegExp(`^(?:${CONFIGURATION})$`);
const PAGE = /^x?html?$/;
const WHOLE_NAME = new RegExp(`^(?:${NAMES})$`);
/** Lock files, reports and Callscope's own files name code without using it. */
const NAMES_NOTHING =
  /[-.]lock\.\w+$|^(?:npm-shrinkwrap|pylock|coverage|junit)[-.]|callscope|baseline|^(?:messages?|strings)(?:_\w+)?\.\w+$/i;
/** Prose, translations and recorded data. */
const WORDY_FOLDER =
  /(?:^|\/)(?:docs?|documentation|translations?|locales?|i18n|l10n|lang|(?:__)?snapshots(?:__)?|cassettes|coverage|\.idea)\//i;
const TEMPLATE_FOLDER = /(?:^|\/)(?:templates?|jinja2|views)\//i;
const PLAIN_TEMPLATE = /^(?:txt|md|eml|csv|sql|kml|py-tpl)$/;

/** A scan asks about every file, and the files of a folder in a row. */
let last = { folder: '', isWordy: false, holdsTemplates: false };

/** `folder` is from the root, with a closing `/` unless empty. In a folder of templates, plain text is one too. */
export function isTextFile(folder: string, name: string): boolean {
  if (last.folder !== folder)
    last = { folder, isWordy: WORDY_FOLDER.test(folder), holdsTemplates: TEMPLATE_FOLDER.test(folder) };
  const extension = name.slice(name.lastIndexOf('.') + 1 || name.length);
  const isRead = last.holdsTemplates || !last.isWordy;
  if (SETTINGS.test(extension)) return isRead && !NAMES_NOTHING.test(name);
  if (TEMPLATE.test(extension) || name.endsWith('.blade.php')) return true;
  if (PAGE.test(extension) || WHOLE_NAME.test(name)) return isRead && !isPageName(name);
  return (last.holdsTemplates && PLAIN_TEMPLATE.test(extension)) || folder.endsWith('META-INF/services/');
}

export function mayBeText(relativePath: string | undefined): boolean {
  const start = (relativePath?.lastIndexOf('/') ?? -1) + 1;
  return relativePath !== undefined && isTextFile(relativePath.slice(0, start), relativePath.slice(start));
}
