/** The reasons that findings give. */

export const [ONLY_TESTS, UNREACHED] = ['Only tests reach it', 'No entry point reaches it'];
const MAX_SENTENCES = 5000;
/** Thousands of findings share a few reasons. One string for each makes comparing two lists of them cheap. */
const sentences = new Map<string, Map<string | undefined, string>>();

export function sentence(finding: string, doubt: string | undefined): string {
  let known = sentences.get(finding);
  if (!known || known.size > MAX_SENTENCES)
    sentences.set(finding, (known = new Map<string | undefined, string>()));
  let text = known.get(doubt);
  if (text === undefined) known.set(doubt, (text = doubt ? `${finding}, but ${doubt}.` : `${finding}.`));
  return text;
}
