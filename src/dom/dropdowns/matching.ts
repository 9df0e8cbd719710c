import type { OptionMatch } from '../../page/browser';
import { failure, ok, type Result } from '../../result';
import { collapseSpaces, quote } from '../../text';
import { foldAccents } from '../../text/fold';

export interface OptionText {
  label: string;
  /** The first line of a label that goes on with a description. */
  title?: string;
  group?: string;
  /** Only one that the page states. */
  value?: string;
}

const MAX_LISTED = 20;

// What sets an addition off from a name. The marks within "Pro-Plus", "1,000" and "9:30" do not.
const SEPARATOR = String.raw`(?: [-–/] | ?[—|·•] ?|: |(?<!\d):)`;
const ADDITION_BEFORE = new RegExp(String.raw`^(?:|[(\[].*[)\]] ?|.+${SEPARATOR}|[\p{So}\p{M}]+ ?)$`, 'u');
const ADDITION_AFTER = new RegExp(String.raw`^(?:$| ?[(\[【]|${SEPARATOR}|[,;](?!\d)| \+\d)`, 'u');

/** A name for each option that fits no other: "Maine > Portland", or "Salem #2" where no group tells them apart. */
export function namesOf(options: OptionText[]): string[] {
  const grouped = ({ label, group }: OptionText): string => (group ? `${group} > ${label}` : label);
  const byLabel = new Map(options.map(({ label }) => [label, [] as OptionText[]]));
  for (const option of options) byLabel.get(option.label)?.push(option);
  return options.map((option) => {
    const alike = (byLabel.get(option.label) ?? []).filter(({ group }) => !option.group || group === option.group);
    return areOne(alike) ? grouped(option) : `${grouped(option)} #${alike.indexOf(option) + 1}`;
  });
}

/** A list may repeat its most used options at the top. */
function areOne(options: OptionText[]): boolean {
  return options.length === 1 || options.every(({ value }) => value && value === options[0]?.value);
}

function namesWithGroup({ label, group }: OptionText, text: string): boolean {
  const bare = (name: string): string => foldAccents(name.replace(/[>›:/,()]| - /g, ' '));
  return Boolean(group) && [`${group} ${label}`, `${label} ${group}`].map(bare).includes(bare(text));
}

/** The options that `text` names in full, by the strictest reading that fits any. */
export function exactMatches<Option extends OptionText>(
  options: Option[],
  text: string,
  match?: OptionMatch,
): Option[] {
  const folded = foldAccents(text);
  const names = namesOf(options);
  const readings: ((option: Option, at: number) => boolean)[] = [
    ({ label }) => label === collapseSpaces(text),
    ({ label }) => foldAccents(label) === folded,
    (_option, at) => foldAccents(names[at] ?? '') === folded,
    ({ title }) => title !== undefined && foldAccents(title) === folded,
    // A routine that was recorded with labels must not take "2" for the option whose id that is.
    ({ value }) => value === text && match !== 'exact',
    (option) => namesWithGroup(option, text),
  ];
  for (const fits of readings) {
    const fitting = options.filter(fits);
    if (fitting.length > 0) return fitting;
  }
  return [];
}

function namesButForAddition(label: string, text: string): boolean {
  const [whole, name] = [foldAccents(label), foldAccents(text)];
  const at = name ? whole.indexOf(name) : -1;
  return at >= 0 && ADDITION_BEFORE.test(whole.slice(0, at)) && ADDITION_AFTER.test(whole.slice(at + name.length));
}

/** The one option that `text` names, in full or by as much of its label as `match` allows. */
export function matchOption<Option extends OptionText>(
  options: Option[],
  text: string,
  match?: OptionMatch,
): Result<Option> {
  const exact = exactMatches(options, text, match);
  const namesPart = match === 'loose' ? namesButForAddition : hasWholeWords;
  const fitting = exact.length > 0 || match === 'exact' ? exact : options.filter(({ label }) => namesPart(label, text));
  if (fitting[0] && areOne(fitting)) return ok(fitting[0]);
  const [quoted, names] = [quote(text, 80), namesOf(options)];
  if (fitting.length > 0) {
    const alike = names.filter((_name, at) => fitting.some((option) => option === options[at]));
    return failure('ambiguous', `${quoted} fits several options: ${list(alike)}. Give one in full.`);
  }
  return failure(
    options.length ? 'no_option' : 'empty_list',
    `There is no option ${quoted}. ${options.length ? `The options are: ${list(names)}.` : 'The list is empty.'}`,
  );
}

/** The same for a list that takes several choices, where "A, B" names two. */
export function matchOptions<Option extends OptionText>(
  options: Option[],
  text: string,
  match?: OptionMatch,
): Result<Option[]> {
  const parts = text.split(/[,;\n，]/).filter((part) => part.trim());
  const whole = matchOption(options, text, match);
  if (whole.ok) return ok([whole.value]);
  if (whole.error.code === 'ambiguous' || parts.length === 0) return whole;
  const matched = new Set<Option>();
  for (const part of parts) {
    const option = matchOption(options, part.trim(), match);
    if (!option.ok) return option;
    matched.add(option.value);
  }
  return ok([...matched]);
}

/** "Male" is no part of "Female", nor "1" of "10". Scripts without spaces have no such boundary. */
export function hasWholeWords(text: string, phrase: string): boolean {
  const [label, words] = [foldAccents(text), foldAccents(phrase)];
  const at = words ? label.indexOf(words) : -1;
  return at >= 0 && !/[a-z0-9]/.test((label[at - 1] ?? '') + (label[at + words.length] ?? ''));
}

function list(names: string[]): string {
  const shown = names.slice(0, MAX_LISTED).map((name) => quote(name, 100));
  return shown.join(', ') + (names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : '');
}
