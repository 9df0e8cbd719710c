import { gistOf, wordingOf } from '../text/volatile';
import { givenNameOf } from './names';
import { explicitRoleOf, isEditable, isField, isTextControl, roleOf } from './roles';
import { duplicatesOf, rowOf } from './rows';
import { textBlocksOf } from './text-of';
import { attributeOf, contains, focusedElement, matches, queryAll, textContentOf } from './tree';

/** What a control stands for. Lists reuse their elements, so the same button can come to delete another thing. */
export interface Identity {
  label: string;
  /** The text of its row, without what is typed or toggled there. */
  row: string[];
  /** What the markup says it points to, and its row does if it has one. */
  keys: string;
  rowKey: string | undefined;
  /** The blocks of its own text, if that is its label. */
  blocks: string[];
  /** The box that all of this was read from, and its raw text then. */
  source: WeakRef<Element>;
  raw: string;
}

const LABEL_LENGTH = 200;

/** Rows that were read in this pass, since a row holds several controls. */
export type RowTexts = Map<Element, string[]>;

/** A button's text is a verb that may toggle, unless it starts the row and differs from the next row's. */
function namesRow(button: Element, row: Element): boolean {
  const text = textContentOf(button)?.trim();
  const starts = (box: Element): boolean => Boolean(text && textContentOf(box)?.trimStart().startsWith(text));
  return starts(row) && !duplicatesOf(row, 3).some(starts);
}

/** The children of a tree's folder, or the items of a submenu: they come and go, and do not say what holds them. */
function isOpenedPart(inner: Element): boolean {
  if (/^(menu|listbox|tree)$/.test(explicitRoleOf(inner))) return true;
  return matches(inner, ':is([role=treeitem],[aria-expanded]) :is([role=group],[role=treeitem],ul,ol)');
}

function rowTextOf(row: Element): string[] {
  const stable = textBlocksOf(
    row,
    300,
    (inner) => isField(inner) || isOpenedPart(inner) || (roleOf(inner) === 'button' && !namesRow(inner, row)),
  );
  return stable.length > 0 ? stable : textBlocksOf(row, 300, isField);
}

function keyOf(element: Element | undefined): string {
  return (element && (attributeOf(element, 'data-id') ?? attributeOf(element, 'data-key'))) ?? '';
}

/** `before` keeps the row that the element had, which by opening may have grown too tall to pass for one. */
export function identityOf(element: Element, rows: RowTexts = new Map(), before?: Identity): Identity {
  const role = roleOf(element);
  // A guessed name is left out, since it changes with the element's class or icon.
  const blocks = isField(element) ? [] : textBlocksOf(element, LABEL_LENGTH, isOpenedPart);
  const label = givenNameOf(element, blocks.join(' ') || undefined);
  const href = role === 'link' ? (attributeOf(element, 'href') ?? '') : '';
  // A link with an address of its own says what it stands for.
  const known = before?.rowKey === undefined ? undefined : before.source.deref();
  const row = /^(#?$|#!$|javascript:)/.test(href)
    ? known && contains(known, element)
      ? known
      : rowOf(element)
    : undefined;
  if (row && !rows.has(row)) rows.set(row, rowTextOf(row));
  return {
    label,
    row: (row && rows.get(row)) ?? [],
    keys: `${keyOf(element)} ${href}`,
    rowKey: row && keyOf(row),
    blocks: label === blocks.join(' ') ? blocks : [],
    source: new WeakRef(row ?? element),
    raw: rawOf(element, row ?? element),
  };
}

function rawOf(element: Element, source: Element): string {
  return `${attributeOf(element, 'aria-label')} ${attributeOf(element, 'href')} ${keyOf(source)} ${textContentOf(source)?.slice(0, 2000)}`;
}

/** A quick look, which misses changes in shadow roots and labels. */
export function seemsUnchanged(element: Element, { source, raw }: Identity): boolean {
  const box = source.deref();
  return box !== undefined && rawOf(element, box) === raw;
}

/** A changed number is a counter, unless numbers are all that tell this text from its neighbours'. */
function isRenumbered(before: string, now: string, neighbours: () => string[]): boolean {
  const [was, is] = [wordingOf(before).serials, wordingOf(now).serials];
  const changed = was.findIndex((number, at) => number !== is[at]);
  if (changed < 0) return false;
  const alike = neighbours().filter((text) => gistOf(text) === gistOf(now));
  return alike.some((text) => wordingOf(text).serials.slice(0, changed).join() === was.slice(0, changed).join());
}

function keepsWords(before: string, now: string): boolean {
  const present = new Set(wordingOf(now).words);
  // Only the start of a long row is kept, so its last words may have been pushed out.
  return wordingOf(before)
    .words.slice(0, 25)
    .every((word) => present.has(word));
}

/** The one row of its list that is being edited. Its text follows what was typed, often late. */
function isOpenEditor(row: Element): boolean {
  const focused = focusedElement();
  if (!focused || !isEditable(focused) || !contains(row, focused)) return false;
  return duplicatesOf(row, 1).every(
    (duplicate) => queryAll(duplicate, 'input:not([type=checkbox]),textarea').length === 0,
  );
}

function isSameRow(row: Element | undefined, before: string[], now: string[], edited: boolean): boolean {
  const [was, is] = [before.join(' | '), now.join(' | ')];
  if (was === is || before.length === 0) return true;
  // The row's text may have turned into fields, or a cell after its leading one may show what the run did.
  if (!row || (edited && now.length === 0)) return edited;
  if (isOpenEditor(row)) return true;
  const lead = before.find((block) => gistOf(block) !== '') ?? '';
  const keepsLead = lead === '' || now.some((block) => gistOf(block) === gistOf(lead));
  if (!keepsLead || (!edited && !keepsWords(was, is))) return false;
  return !isRenumbered(was, is, () => duplicatesOf(row, 3).map((duplicate) => rowTextOf(duplicate).join(' | ')));
}

function isSameLabel(element: Element, before: string, now: string, edited: boolean): boolean {
  if (before === now) return true;
  const duplicates = (): string[] => duplicatesOf(element, 3).map((duplicate) => identityOf(duplicate).label);
  if (isRenumbered(before, now, duplicates)) return false;
  if (gistOf(before) === gistOf(now)) return true;
  // "Follow" turns into "Following" when pressed, and an editor's block is renamed when emptied. But an item of a list that changes its text is another item.
  const isRenamedByUse =
    /^(button|checkbox|switch|link)$/.test(roleOf(element)) || (isEditable(element) && !isTextControl(element));
  return edited && (isRenamedByUse || duplicatesOf(element, 1).length === 0);
}

/** The same blocks with more or fewer after them, as a card has that opens or closes. */
function onlyUnfolded(before: string[], now: string[]): boolean {
  const [shorter, longer] = before.length < now.length ? [before, now] : [now, before];
  return shorter.length > 0 && shorter.length < longer.length && shorter.every((block, at) => block === longer[at]);
}

/** `edited` says whether the run has acted on a box or inside it since `before` was taken. */
export function standsForSame(
  element: Element,
  before: Identity,
  now: Identity,
  edited: (box: Element) => boolean,
): boolean {
  if (before.keys !== now.keys || (before.rowKey !== undefined && before.rowKey !== (now.rowKey ?? ''))) return false;
  const row = now.rowKey === undefined ? undefined : now.source.deref();
  const box = row ?? element;
  // A list may reuse an element for an item that starts alike, so something must say that this one opens.
  const opens = (): boolean =>
    before.raw === now.raw || edited(box) || matches(box, '[aria-expanded],:has([aria-expanded],details)');
  const sameRow =
    before.row.join() === now.row.join() ||
    (onlyUnfolded(before.row, now.row) && opens()) ||
    isSameRow(row, before.row, now.row, edited(box));
  if (!sameRow || before.label === now.label) return sameRow;
  return (
    (onlyUnfolded(before.blocks, now.blocks) && opens()) ||
    isSameLabel(element, before.label, now.label, edited(element))
  );
}
