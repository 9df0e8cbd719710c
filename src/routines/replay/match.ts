import { INTERFACE_WORDS } from '../../lexicon/routines';
import type { PageContent } from '../../page/content';
import type { ElementInfo } from '../../page/element-info';
import { destinationOf, kindOf } from '../../page/element-kind';
import { fold } from '../../text/fold';
import { withoutBadges, withoutRowFigures } from '../../text/volatile';
import { findPhrase, hasDigit, hasPhrase, wordsOf } from '../../text/words';
import { hostOf, isWebUrl } from '../../url';
import { hintOf, isNamedByMarkup } from '../controls';
import type { Locator } from '../locator';
import { fill, slotsOf, spell } from '../template';
import type { Template, Values } from '../variable';

export interface Search {
  values: Values;
  /** The values that the routine was recorded with. */
  examples: Values;
  /** What the page shows around the viewport. */
  content: PageContent;
}

export type Match =
  /** Not `exact` if something about it differs, so that a better one may yet load. */
  { found: ElementInfo; exact: boolean } | { found?: undefined; problem: 'missing' | 'ambiguous' };

function plain(name: string): string {
  const folded = fold(name);
  return folded.replace(/\(required\)/, '').replace(/^[\s*]+|[\s*:：….›»→]+$/g, '') || folded;
}

/** Keeps those that pass, unless none does. */
function prefer(controls: ElementInfo[], test: (control: ElementInfo) => boolean): ElementInfo[] {
  const passing = controls.filter(test);
  return passing.length ? passing : controls;
}

function isUnchanged(template: Template, { values, examples }: Search): boolean {
  return fold(fill(template, values)) === fold(fill(template, examples));
}

function byName(locator: Locator, controls: ElementInfo[], search: Search): ElementInfo[] {
  const wanted = plain(fill(locator.name, search.values));
  const same = controls.filter(({ name }) => plain(name) === wanted);
  if (same.length) return same;
  const slots = slotsOf(locator.name);
  if (!slots.length && locator.unlabelled) {
    // Any other nameless control will do, if it is the only one in its place and is not marked as something else.
    const isOtherCommand = (word: string): boolean => INTERFACE_WORDS.test(word) && !wordsOf(wanted).includes(word);
    return controls.filter(
      (control) =>
        control.role === locator.role && isNamedByMarkup(control) && !wordsOf(control.name).some(isOtherCommand),
    );
  }
  if (!slots.length) {
    const bare = (name: string): string => fold(withoutBadges(name));
    return bare(wanted) ? controls.filter(({ name }) => bare(plain(name)) === bare(wanted)) : [];
  }
  // "json — JSON encoder" becomes "csv — CSV files": the words around a value belonged to that item.
  if (locator.name.length === 1 || isUnchanged(locator.name, search) || !['link', 'option'].includes(locator.role))
    return [];
  const holding = controls.filter(
    ({ role, name }) => role === locator.role && slots.every((slot) => hasPhrase(name, spell(slot, search.values))),
  );
  // "Budget" is not "Budget 2027", so the name must begin as it did, and the value end where it did.
  const at = locator.name.findIndex((part) => typeof part === 'object');
  const following = locator.name[at + 1];
  const [closing] = /^\s*(\p{L}+|\S)/u.exec(typeof following === 'string' ? following : '') ?? [];
  const opening = fold(fill([...locator.name.slice(0, at + 1), closing ?? ''], search.values));
  // A row's Edit and Delete links may differ only after the value.
  const keysOf = (hint: string): string => [...new URLSearchParams(hint.split(/[?#]/)[1]).keys()].join();
  return holding.filter(
    (control) =>
      (closing ? fold(control.name).startsWith(opening) : fold(control.name) === opening) &&
      keysOf(hintOf(control)) === keysOf(locator.hint),
  );
}

function wordBefore(cell: string, value: string): string | undefined {
  const [place] = findPhrase(cell, value);
  return place && (wordsOf(cell.slice(0, place.start)).at(-1) ?? '');
}

/** Tests whether a row holds a key's value in the part where the recorded row held its own. */
function holding(
  { slot, whole }: Locator['keys'][number],
  row: string[],
  controls: ElementInfo[],
  search: Search,
): (control: ElementInfo) => boolean {
  const [value, example] = [spell(slot, search.values), spell(slot, search.examples)];
  const column = row.findIndex((cell) => (whole ? fold(cell) === fold(example) : hasPhrase(cell, example)));
  // "Invoice 2" is not "2 days".
  const before = hasDigit(value) ? wordBefore(row[column] ?? '', example) : undefined;
  const holds = (cell = ''): boolean => {
    if (whole) return fold(cell) === fold(value);
    return before === undefined ? hasPhrase(cell, value) : wordBefore(cell, value) === before;
  };
  const haveColumnsMoved = row.some((cell, at) => {
    const showing = cell === value ? [] : controls.filter(({ context }) => context.row.includes(cell));
    return showing.length > 0 && showing.every(({ context }) => context.row[at] !== cell);
  });
  return ({ context: { row: cells, heading } }) => {
    // A list that has shrunk to one card has no rows, only its heading.
    if (!cells.length) return holds(heading);
    // Ann's row is not the one that names her as the manager.
    return column >= 0 && cells.length === row.length && !haveColumnsMoved
      ? holds(cells[column])
      : cells.some((cell) => holds(cell));
  };
}

function byKeys({ keys, row }: Locator, controls: ElementInfo[], search: Search): ElementInfo[] {
  const fitting = keys.reduce((left, key) => left.filter(holding(key, row, controls, search)), controls);
  // The other cells describe the recorded item, and say nothing about another.
  return isUnchanged(
    keys.map(({ slot }) => slot),
    search,
  )
    ? prefer(fitting, (control) => isSameText(control.context.row, row))
    : fitting;
}

function isSameText(cells: string[], others: string[]): boolean {
  return wordsOf(cells.join(' ')).sort().join() === wordsOf(others.join(' ')).sort().join();
}

function shows({ texts, controls }: PageContent, phrase: string): boolean {
  return hasPhrase([...texts, ...controls.flatMap(({ value }) => value ?? [])].join('\n'), phrase);
}

function byRow({ row, name, kind, hadTwins }: Locator, controls: ElementInfo[], search: Search): ElementInfo[] {
  const label = plain(fill(name, search.values));
  const cells = row.filter((cell) => plain(cell) !== label);
  const lead = cells.find((cell) => /\p{L}|\d{3}/u.test(cell)) ?? cells[0];
  if (lead === undefined) return controls;
  const same = controls.filter(({ context }) => isSameText(context.row, row));
  if (same.length) return same;
  const lasting = wordsOf(withoutRowFigures(cells.join(' | ')));
  const similar = controls.filter(({ context }) => {
    const words = new Set(wordsOf(context.row.join(' ')));
    return context.row.some((cell) => fold(cell) === fold(lead)) && lasting.every((word) => words.has(word));
  });
  if (similar.length || hadTwins) return similar;
  // What passed for a row may have been layout: the line of a form, or a bar of buttons.
  return controls.filter(
    (control) =>
      (kind !== 'press' && label !== '' && !hasDigit(lead) && controls.length === 1 && !control.context.row.length) ||
      (control.context.row.every((cell) => row.includes(cell)) && shows(search.content, lead)) ||
      (destinationOf(control) !== undefined && controls.length === 1),
  );
}

function narrow(locator: Locator, named: ElementInfo[], search: Search): ElementInfo[] {
  const isNamedByValue = slotsOf(locator.name).length > 0;
  const isSameItem = isUnchanged([...locator.name, ...locator.keys.map(({ slot }) => slot)], search);
  const heading = fold(fill(locator.heading, search.values));
  const hasHeading = ({ context }: ElementInfo): boolean => fold(context.heading) === heading;
  const inFrame = ({ framePath }: ElementInfo): boolean => fold(framePath.join('/')) === fold(locator.frames.join('/'));
  const inLayer = ({ context }: ElementInfo): boolean => (context.dialog !== '') === locator.inDialog;

  let controls = named;
  if (locator.keys.length) controls = byKeys(locator, controls, search);
  else if (!isNamedByValue) controls = byRow(locator, controls, search);
  else if (isSameItem) controls = prefer(controls, ({ context }) => isSameText(context.row, locator.row));

  // With only its place to tell it from its duplicates, the one that is left may be a duplicate.
  const isToldByPlace = locator.hadTwins && !isNamedByValue && !locator.row.length;
  controls = prefer(prefer(controls, inLayer), inFrame);
  if (isToldByPlace)
    controls = controls.filter(
      (control) =>
        inLayer(control) &&
        inFrame(control) &&
        (hasHeading(control) || (locator.hint !== '' && hintOf(control) === locator.hint)),
    );
  if (locator.face) controls = prefer(controls, ({ value }) => value === locator.face);
  if (isSameItem) controls = prefer(controls, hasHeading);
  controls = prefer(controls, ({ role }) => role === locator.role);
  controls = prefer(controls, ({ context }) => context.landmark === locator.landmark);
  if (!isSameItem) return controls;
  if (locator.hint) controls = prefer(controls, (control) => hintOf(control) === locator.hint);
  return locator.id ? prefer(controls, ({ attributes }) => attributes.id === locator.id) : controls;
}

/** Finds a recorded control among those of the page, by what a person would go by. It never picks one of two equals. */
export function findControl(locator: Locator, controls: ElementInfo[], search: Search): Match {
  // A variable that held the recorded site's address may hold another site's now.
  const sites = Object.entries(search.examples).flatMap(([name, example]) =>
    isWebUrl(example) && hostOf(example) === locator.site ? hostOf(search.values[name] ?? '') : [],
  );
  const ofKind = controls.filter(
    (control) => kindOf(control) === locator.kind && [locator.site, ...sites].includes(hostOf(control.frameUrl)),
  );
  const [found, ...others] = narrow(locator, byName(locator, ofKind, search), search);
  if (!found) return { problem: 'missing' };
  const destination = destinationOf(found);
  if (others.some((other) => !destination || destinationOf(other) !== destination)) return { problem: 'ambiguous' };
  const isPicked = locator.keys.length > 0 || locator.row.length > 0 || slotsOf(locator.name).length > 0;
  const exact =
    plain(found.name) === plain(fill(locator.name, search.values)) &&
    (found.context.dialog !== '') === locator.inDialog &&
    (isPicked ||
      slotsOf(locator.heading).length > 0 ||
      fold(found.context.heading) === fold(fill(locator.heading, search.values)));
  return { found, exact };
}
