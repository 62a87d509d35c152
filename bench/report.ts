/** The results as Markdown tables. */

const time = (seconds) =>
  seconds >= 1 ? `${seconds.toFixed(seconds >= 100 ? 0 : 1)} s` : `${Math.round(seconds * 1000)} ms`;
const size = (megabytes) => `${Math.round(megabytes).toLocaleString('en')} MB`;
const ratio = (value) => `${value.toFixed(2)}×`;
const whole = (value) => value.toLocaleString('en');

const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

function comparison(corpora) {
  const beside = (format, field, { ours, theirs }) =>
    `${format(ours[field])} / ${theirs ? format(theirs[field]) : '–'}`;
  return table(
    ['corpus', 'files', 'source', 'floor', 'cold index', 'peak memory', 'cache', 'warm query'],
    Object.values(corpora).map((it) => [
      it.title,
      whole(it.floor.files),
      size(it.floor.bytes / 1e6),
      time(it.floor.seconds),
      beside(time, 'seconds', it),
      beside(size, 'megabytes', it),
      beside(size, 'disk', it),
      beside(time, 'query', it),
    ]),
  );
}

function targets({ corpora: { django, homeAssistant, tenDjangos }, reopen, editor, precise, idle }) {
  const floor = django.floor.seconds;
  const { ours, theirs } = django;
  const rows = [];
  const add = (measure, value, limit, rule, format) =>
    rows.push([
      measure,
      format(value),
      `${format(limit)}${rule && ` (${rule})`}`,
      value <= limit ? 'met' : '**missed**',
    ]);
  const perByte = (it) => it.ours.seconds / it.floor.bytes / (ours.seconds / django.floor.bytes);

  add('Django: cold index, to the first answer', ours.seconds, 2 * floor, '2 F', time);
  if (theirs) {
    add('Django: the same', ours.seconds, theirs.seconds / 3, 'a third of the peer', time);
    add('Django: peak memory', ours.megabytes, theirs.megabytes / 2, 'half the peer', size);
    add('Django: cache on disk', ours.disk, theirs.disk / 5, 'a fifth of the peer', size);
    add('Django: CLI query on a warm cache', ours.query, theirs.query, 'the peer', time);
  }
  add('Django: reopening, to the first lens', reopen, floor / 4, 'F / 4', time);
  if (editor) {
    add(
      'Home Assistant: save that changes a signature and adds functions, p95',
      editor.surface,
      floor / 12,
      'F / 12',
      time,
    );
    add('Home Assistant: save inside a body, p95', editor.body, floor / 40, 'F / 40', time);
    add('Home Assistant: callers, p95', editor.callers, floor / 100, 'F / 100', time);
    add("Home Assistant: all of a file's lenses, p95", editor.lenses, floor / 100, 'F / 100', time);
    add(
      `Home Assistant: impact that reaches ${whole(editor.reached)} symbols, p95`,
      editor.impact,
      floor / 16,
      'F / 16',
      time,
    );
    rows.push([
      'Home Assistant: lenses while 1,000 files are indexed, p95; longest',
      `${time(editor.busy)}; ${time(editor.longestPause)}`,
      'it answers',
      'met',
    ]);
    add(
      'Home Assistant: peak memory of the language server, after all that',
      editor.megabytes,
      800,
      '',
      size,
    );
  }
  if (homeAssistant) {
    add('Home Assistant: peak memory of a cold index', homeAssistant.ours.megabytes, 800, '', size);
    add("Home Assistant: time a byte, against Django's", perByte(homeAssistant), 1.5, '', ratio);
  }
  if (tenDjangos) add("Django × 10: time a byte, against Django's", perByte(tenDjangos), 1.5, '', ratio);
  if (precise) {
    add(
      `${precise.title}: sites asked by the precise pass, in ${time(precise.seconds)}`,
      precise.asked,
      Math.floor(precise.sites / 3),
      'a third',
      whole,
    );
    add(`${precise.title}: sites asked after a restart`, precise.askedAgain, 0, '', whole);
  }
  if (idle) {
    add('Idle: CPU in ten seconds', idle.cpuMilliseconds / 1000, 0.01, 'one clock tick', time);
    add(
      `Idle: language servers left, of ${idle.serversStarted} (threads ended: ${idle.threadsEnded})`,
      idle.children,
      0,
      '',
      whole,
    );
  }
  return table(['measure', 'measured', 'target', ''], rows);
}

export function report(results) {
  const medians = results.editor
    ? `\n\nMedian saves: ${results.editor.medians.map((it) => time(it / 1000)).join(' and ')}.`
    : '';
  return `${results.machine}. Pairs are Callscope / the peer.\n\n${comparison(results.corpora)}\n\n${targets(results)}${medians}`;
}
