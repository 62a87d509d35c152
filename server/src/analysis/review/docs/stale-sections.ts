/** Sections of Markdown documents that name a symbol which is gone, or show one with its old parameters. */
import { wordPattern } from '../../holes/places';
import { doubtIf } from '../../outcome';
import { titleOf } from '../../refs';
import { count, someOf } from '../../words';
import type { Checked, Found, ReviewContext } from '../context';
import { isDistinct, type Mention, mentionsIn } from './mentions';
import { fateOf, type ParameterChange, wordsIn } from './parameter-changes';
import { isPastDocument, isPastHeading, isPastSentence } from './past';
import { type Section, sectionReader, type SectionReader } from './sections';
import { faultOf, showsSignature, type Subject, subjectsOf } from './subjects';

type Subjects = ReadonlyMap<string, readonly Subject[]>;
type Fault = Pick<Mention, 'line' | 'column' | 'by'> & { message: string };

/** Set by judgement, and not measured. The second of each is for a name that something else still has. */
const CONFIDENCE = { qualified: [0.9, 0.4], distinct: [0.85, 0.3], word: [0.6, 0.1] } as const;
/** Parsing takes about a second for this much. */
const MOST_PARSED_CHARACTERS = 1_000_000;
const MOST_QUOTES = 3;

/** Cheap, and never wrongly false: a name that is also a word counts only beside the marks of code. */
function mayMention(lines: readonly string[], subjects: Subjects): boolean {
  return lines.some((line) =>
    [...wordsIn(line), ...(line.match(/[\w$]*\$[\w$]*/g) ?? [])].some(
      (word) =>
        subjects.has(word) && (isDistinct(word) || /[`(]|[.#:>]\w|\b(?:import|use|using)\b/.test(line)),
    ),
  );
}

function hasNamesake({ after, texts }: ReviewContext, subject: Subject, by: Mention['by']): boolean {
  const { name, owner, symbol, successor, parameters } = subject;
  const home = texts.pathAfter(symbol.path);
  // An alias, a re-export or a shim for old users is no symbol.
  if (!parameters && home !== undefined && owner === undefined) {
    const pattern = wordPattern(name, '(?!\\()');
    if (texts.after.of(home).some((line) => pattern.test(line) && !/^\s*(?:#|\/[/*]|\*)|`/.test(line)))
      return true;
  }
  const own = successor?.kind === 'constructor' ? after.graph.parentOf(successor) : successor;
  return after.graph.symbolsEndingIn(name).some((it) => {
    if (it.id === own?.id || it.name !== name || after.graph.inTest(it)) return false;
    return by !== 'qualified' || it.qualifiedName === (parameters ? own : symbol)?.qualifiedName;
  });
}

/** Under a heading that names the function, a code span can name a parameter by itself. */
function lostParameters(section: Section, change: ParameterChange, { by }: Mention): Fault[] {
  return section.passages.flatMap(({ kind, text, line, column }) => {
    if (kind !== 'span' || change.hasRest || !change.lost.has(text)) return [];
    const message = `This names the parameter ${text} of ${titleOf(change.before)}, which ${fateOf(change, text)}.`;
    return { line, column, by, message };
  });
}

function faultsIn(
  context: ReviewContext,
  section: Section,
  subject: Subject,
  mentions: readonly Mention[],
): Fault[] {
  const heading = mentions.find(({ passage }) => passage.inHeading);
  return [
    ...mentions.flatMap((mention) => {
      const message = faultOf(context, subject, mention);
      return message === undefined ? [] : { ...mention, message };
    }),
    ...(heading && subject.parameters ? lostParameters(section, subject.parameters, heading) : []),
  ];
}

/** Whether an example defines something of its own by that name. Under its heading, a definition shows the symbol. */
function isShadowed({ parameters }: Subject, mentions: readonly Mention[]): boolean {
  return (
    !mentions.some(({ passage }) => passage.inHeading) &&
    mentions.some(
      (it) => it.defines && it.passage.kind === 'block' && !showsSignature(it, parameters?.old ?? []),
    )
  );
}

function sectionsLeftAlone({ texts, change }: ReviewContext, path: string, read: SectionReader): Section[] {
  const sections = read(texts.after.of(path).join('\n'));
  const file = change.files.find((it) => it.after === path);
  if (!file) return sections;
  const unwrapped = ({ text }: Section): string => text.replace(/\s+/g, '');
  const old = new Set(
    file.before === undefined ? [] : read(texts.before.of(file.before).join('\n')).map(unwrapped),
  );
  return sections.filter((it) => old.has(unwrapped(it)));
}

function staleIn(
  context: ReviewContext,
  path: string,
  sections: readonly Section[],
  subjects: Subjects,
): Found[] {
  const linked = sections
    .filter(({ headings }) => !headings.some(isPastHeading))
    .map((section) => ({ section, mentions: mentionsIn(section, subjects) }));
  const shadowed = new Set(
    linked.flatMap(({ mentions }) => [...mentions].flatMap(([it, all]) => (isShadowed(it, all) ? it : []))),
  );
  return linked.flatMap(({ section, mentions }) =>
    [...mentions].flatMap(([subject, all]): Found[] => {
      const { symbol, successor, owner } = subject;
      // That the class is gone says it all.
      if ([...mentions.keys()].some((it) => it.name === owner && !it.parameters)) return [];
      const meant = all.filter(({ by }) => by === 'qualified' || !shadowed.has(subject));
      const faults = faultsIn(context, section, subject, meant).filter(
        ({ line }) => !isPastSentence(context.texts.after.at(path, line)),
      );
      const [first] = faults;
      if (!first) return [];
      const by =
        (['qualified', 'distinct'] as const).find((it) => faults.some((fault) => fault.by === it)) ?? 'word';
      const isUnsure = hasNamesake(context, subject, by);
      const lines = [...new Set(faults.map(({ line }) => line))].slice(0, MOST_QUOTES);
      return [
        {
          kind: 'stale-doc',
          at: { path, line: first.line, column: first.column },
          cause: `${symbol.id} ${path}`,
          proven: false,
          confidence: CONFIDENCE[by][isUnsure ? 1 : 0],
          message: isUnsure ? `${first.message} It may mean something else of that name.` : first.message,
          evidence: [
            ...lines.map((line) => context.quote('after', { path, line })),
            ...(successor ? [context.quote('after', successor)] : []),
            context.quote('before', symbol),
          ],
        },
      ];
    }),
  );
}

export async function staleSections(
  context: ReviewContext,
  changes: readonly ParameterChange[],
): Promise<Checked> {
  const subjects = subjectsOf(context, changes);
  const paths = subjects.size > 0 ? await context.change.documents() : [];
  const found = new Map<string, Found>();
  const unread: string[] = [];
  let budget = MOST_PARSED_CHARACTERS;
  for (const path of paths) {
    if (isPastDocument(context.refOf(path).file)) continue;
    const lines = context.texts.after.of(path);
    if (!mayMention(lines, subjects)) continue;
    const size = lines.reduce((sum, { length }) => sum + length + 1, 0);
    if (size > budget) {
      unread.push(path);
      continue;
    }
    budget -= size;
    // Of the symbols that a name may mean, the likeliest stands for all.
    for (const it of staleIn(
      context,
      path,
      sectionsLeftAlone(context, path, await sectionReader()),
      subjects,
    )) {
      const key = `${path}:${it.at.line}:${it.at.column}`;
      if (it.confidence > (found.get(key)?.confidence ?? 0)) found.set(key, it);
    }
  }
  const message = `Too much text holds a changed name, so ${count(unread.length, 'document')} went unchecked: ${someOf(unread)}.`;
  return { found: [...found.values()], doubts: doubtIf(unread.length > 0, 'documents-capped', message) };
}
