/** Edits that may break a function's users. Each keeps every line's number, and is undefined where it cannot apply. */
const spliced = (text, start, end, inserted) =>
  text.slice(0, start) + inserted + text.slice(start, end).replace(/[^\n]/g, '') + text.slice(end);

const own = ({ parameters }) => parameters.filter(({ isReceiver }) => !isReceiver);

export const PLANTS = {
  require(text, { parameters, open }, { required }) {
    const last = parameters.findLast(({ isRequired }) => isRequired);
    if (last) return spliced(text, last.end, last.end, `, ${required}`);
    return spliced(text, open, open, text[open] === ')' ? required : `${required}, `);
  },
  drop(text, definition) {
    const last = own(definition).at(-1);
    return (
      last && spliced(text, last.start, last.end + /^(?:\s*,)?/.exec(text.slice(last.end))[0].length, '')
    );
  },
  rename: (text, { nameEnd }) => nameEnd && spliced(text, nameEnd, nameEnd, 'Planted'),
  delete: (text, { nameEnd, start, end }, { placeholder = '' }) =>
    nameEnd && spliced(text, start, end + Number(text[end] === ','), placeholder),
  'rename-parameter'(text, definition) {
    const last = own(definition).at(-1);
    return last && spliced(text, last.start, last.start, 'planted_');
  },
  'keyword-only'(text, definition) {
    const last = own(definition).at(-1);
    return last && !definition.hasStar && spliced(text, last.start, last.start, '*, ');
  },
  'positional-only'(text, definition) {
    const last = own(definition).at(-1);
    return last && spliced(text, last.end, last.end, ', /');
  },
};
