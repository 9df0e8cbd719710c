import { failure, ok, type Result } from '../../result';
import { collapseSpaces, quote } from '../../text';
import { foldAccents } from '../../text/fold';

export interface OptionText {
  label: string;
  value?: string;
}

const MAX_LISTED = 20;

/** The options that `text` names in full: by label, then ignoring case and accents, then by value. */
export function exactMatch<Option extends OptionText>(options: Option[], text: string): Option | undefined {
  const folded = foldAccents(text);
  return (
    options.find(({ label }) => label === collapseSpaces(text)) ??
    options.find(({ label }) => foldAccents(label) === folded) ??
    options.find(({ value }) => value === text)
  );
}

/** The option that `text` names, in full or as whole words of exactly one label. */
export function matchOption<Option extends OptionText>(options: Option[], text: string): Result<Option> {
  const exact = exactMatch(options, text);
  if (exact) return ok(exact);
  const partial = options.filter(({ label }) => hasWholeWords(foldAccents(label), foldAccents(text)));
  if (partial.length === 1 && partial[0]) return ok(partial[0]);
  const quoted = quote(text, 80);
  if (partial.length > 1)
    return failure('ambiguous', `${quoted} fits several options: ${list(partial)}. Give one in full.`);
  return failure(
    options.length ? 'no_option' : 'empty_list',
    `There is no option ${quoted}. ${options.length ? `The options are: ${list(options)}.` : 'The list is empty.'}`,
  );
}

/** "Male" is no part of "Female", nor "1" of "10". Scripts without spaces have no such boundary. */
function hasWholeWords(label: string, words: string): boolean {
  const at = words ? label.indexOf(words) : -1;
  return at >= 0 && !/[a-z0-9]/.test((label[at - 1] ?? '') + (label[at + words.length] ?? ''));
}

function list(options: OptionText[]): string {
  const shown = options.slice(0, MAX_LISTED).map(({ label }) => quote(label, 60));
  return shown.join(', ') + (options.length > MAX_LISTED ? ` and ${options.length - MAX_LISTED} more` : '');
}
