// The way from a row, or a page, to one of its values.
import type { FieldPattern, PathStep, Values } from '../../page/collecting';
import { fold } from '../../text/fold';
import { lineageOf, matches, parentOf, previousOf, tagOf } from '../tree';
import { isVisible } from '../visibility';
import { align, overlapOf, signatureOf } from './alignment';
import { linkKindOf, marksOf, rawTextOf, shapeOf, shownChildElementsOf, signatureOfElement } from './shapes';
import { isCell, slotsIn } from './table-cells';
import { partOf } from './text-part';
import { linesOf } from './values';

const MOST_SIBLINGS = 60;
const CAPTION_LENGTH = 40;
/** How far above its element a labelled value is looked for, as in another paragraph of the same text. */
const LABEL_LEVELS = 2;
/** How far above an amount its minus sign may stand. */
const SIGN_LEVELS = 3;

function textBefore(element: Element): { text: string; node?: Node } {
  for (let node = previousOf(element); node; node = previousOf(node)) {
    const text = node instanceof Element ? rawTextOf(node, CAPTION_LENGTH + 1) : node instanceof Text ? node.data : '';
    if (text.trim()) return { text: fold(text), node };
  }
  return { text: '' };
}

function firstTextIn(element: Element): string {
  const [first] = shownChildElementsOf(element).filter((child) => rawTextOf(child, 1));
  return first && !textBefore(first).text ? fold(rawTextOf(first, CAPTION_LENGTH + 1)) : '';
}

function isCaption(text: string): boolean {
  return text.length <= CAPTION_LENGTH && /\p{L}/u.test(text);
}

function isMarkedCaption(text: string, node: Node | undefined): boolean {
  return isCaption(text) && (/[:：]$/.test(text) || (node instanceof Element && matches(node, 'dt,th,label')));
}

/** Among like siblings only the words beside a value say which it is. `isFixed`: other rows have these words too. */
function captionOf(
  element: Element,
  siblings: Element[],
  value: string,
  isFixed: (text: string) => boolean,
): PathStep['caption'] {
  const before = textBefore(element);
  if (isMarkedCaption(before.text, before.node) && tagOf(element) !== 'dt') return { text: before.text, inside: false };
  const text = firstTextIn(element);
  if (!isCaption(text) || text.includes(fold(value)) || fold(value).includes(text)) return undefined;
  const first = shownChildElementsOf(element).find((child) => rawTextOf(child, 1));
  const signature = signatureOfElement(element);
  const hasLikes = siblings.some((other) => other !== element && signatureOfElement(other) === signature);
  const isPair = fold(rawTextOf(element, 500)).length <= text.length + value.length + 12;
  // A box that holds several named values is not known by the first name in it.
  const isSole =
    shownChildElementsOf(element).filter((child) => isMarkedCaption(fold(rawTextOf(child, CAPTION_LENGTH + 1)), child))
      .length === 1;
  const isNamed = isSole && isMarkedCaption(text, first) && tagOf(element) !== 'dl';
  return isNamed || (hasLikes && isPair && isFixed(text)) ? { text, inside: true } : undefined;
}

/** Text for screen readers alone stands beside many a value, and is none itself. */
export function mayBeField(element: Element): boolean {
  return isVisible(element) || rawTextOf(element, 1) === '' || linesOf(element, { source: 'plain' }) !== '';
}

export function stepTo(element: Element, siblings: Element[]): PathStep {
  const place = siblings.indexOf(element);
  const from = Math.max(0, place - MOST_SIBLINGS / 2);
  const shapes = siblings.slice(from, from + MOST_SIBLINGS).map(shapeOf);
  const own = signatureOfElement(element);
  const rivals = siblings
    .slice(from, from + MOST_SIBLINGS)
    .filter(mayBeField)
    .map(signatureOfElement);
  return { siblings: shapes, at: place - from, rivals: rivals.filter((other) => other !== own) };
}

/** `chain` runs from a member of the row down to the value's element. */
export function pathOf(chain: Element[], members: Element[], isFixed: (text: string) => boolean): PathStep[] {
  const last = chain.at(-1);
  const value = last ? rawTextOf(last, 500) : '';
  const shown = last ? linesOf(last, { source: 'plain' }) : '';
  // From here down, the elements show nothing but the value.
  const filledFrom = chain.findLastIndex((element) => linesOf(element, { source: 'plain' }) !== shown) + 1;
  return chain.map((element, depth) => {
    const parent = chain[depth - 1];
    if (!parent) {
      const caption = members.length > 1 ? captionOf(element, members, value, isFixed) : undefined;
      // A term before its definition is data, unless other rows have it too.
      return { ...stepTo(element, members), caption: caption && isFixed(caption.text) ? caption : undefined };
    }
    const slots = slotsIn(parent);
    const at = slots.findIndex(({ cell }) => cell === element);
    if (at >= 0) {
      const before = textBefore(element);
      const isNamed = !slots[at]?.column() && slots.length > 2 && /[:：]$/.test(before.text);
      if (!isNamed) return { ...stepTo(element, [element]), column: { at, name: slots[at]?.column() ?? '' } };
    }
    const siblings = shownChildElementsOf(parent);
    const fillsParent = depth > filledFrom;
    const isItem = shown
      ? marksOf(element).length > 0 || /^(a|li|p)$/.test(tagOf(element))
      : siblings.length === 1 && /^(a|li|img)$/.test(tagOf(element));
    const caption = captionOf(element, siblings, value, isFixed);
    return { ...stepTo(element, siblings), caption, fillsParent, all: fillsParent && isItem };
  });
}

/** Items of one list, such as tags, may differ in a class that gives their colour. */
export function isLikeItem(step: PathStep, element: Element): boolean {
  const own = step.siblings[step.at];
  if (!own || own.tag !== tagOf(element)) return false;
  if (signatureOf(own) === signatureOfElement(element)) return true;
  const isLikeLink = own.inner.includes(linkKindOf(element) ?? '');
  return (
    isLikeLink || (overlapOf(own.marks, marksOf(element)) > 0.3 && !step.rivals.includes(signatureOfElement(element)))
  );
}

function cellAt(row: Element, { at, name }: NonNullable<PathStep['column']>): Element[] {
  const slots = slotsIn(row);
  // Another page may order its columns in another way.
  const slot =
    !name || slots[at]?.column() === name
      ? slots[at]
      : (slots.find(({ column }) => column() === name) ?? (slots[at]?.column() ? undefined : slots[at]));
  return slot?.cell && slot.from !== 'side' ? [slot.cell] : [];
}

function choose(step: PathStep, siblings: Element[]): Element[] | 'unsure' {
  const { caption } = step;
  const tag = step.siblings[step.at]?.tag;
  if (caption) {
    const textOf = (element: Element): string => (caption.inside ? firstTextIn(element) : textBefore(element).text);
    const named = siblings.filter((element) => textOf(element) === caption.text);
    if (named.length <= 1) return named;
    return choose({ ...step, caption: undefined }, named);
  }
  const items = step.all ? siblings.filter((element) => isLikeItem(step, element)) : [];
  if (items.length > 0) return items;
  const [only, another] = siblings;
  // The quick way, for the many wrappers that hold one child.
  if (
    only &&
    !another &&
    step.siblings.length === 1 &&
    tagOf(only) === tag &&
    marksOf(only).join() === step.siblings[0]?.marks.join()
  )
    return siblings;
  const place = align(step, siblings.map(shapeOf));
  return place === 'unsure' ? place : place === undefined ? [] : siblings.slice(place, place + 1);
}

export interface Followed {
  /** The elements at the deepest step that was found. */
  found: Element[];
  /** How many steps that is. */
  depth: number;
  unsure?: boolean;
}

/** `isRun`: the members of a row may be missing or added, so they are not known by their place. */
export function follow(path: PathStep[], members: Element[], isRun: boolean): Followed {
  let found: Element[] = [];
  for (const [depth, step] of path.entries()) {
    const chosen =
      depth === 0
        ? [isRun ? choose(step, members) : members.slice(step.at, step.at + 1)]
        : found.map((parent) =>
            step.column ? cellAt(parent, step.column) : choose(step, shownChildElementsOf(parent)),
          );
    const next = chosen.flatMap((some) => (some === 'unsure' ? [] : some));
    if (next.length === 0) return { found, depth, unsure: chosen.includes('unsure') };
    found = next;
  }
  return { found, depth: path.length };
}

/** Where the example had a link, another row may have bare text. In a table, whatever fills the cell is the value. */
function standInFor(
  { path, source }: FieldPattern,
  members: Element[],
  isRun: boolean,
  { found, depth }: Followed,
): string {
  const fills = (from: number): boolean => path.slice(from).every(({ fillsParent }) => fillsParent);
  const inCell = path.findLastIndex(({ column }) => column) + 1;
  const fillsCell = inCell > 0 && inCell < path.length && inCell <= depth && fills(inCell);
  const [box] = fillsCell
    ? follow(path.slice(0, inCell), members, isRun).found
    : depth < path.length && fills(depth)
      ? found
      : [];
  if (!box || !/^(plain|own|text)$/.test(source)) return '';
  const { rivals = [] } = path[fillsCell ? inCell : depth] ?? {};
  const isOther = (child: Element): boolean =>
    rivals.includes(signatureOfElement(child)) ||
    (!fillsCell && (marksOf(child).length > 0 || !/^(a|b|i|em|strong|span)$/.test(tagOf(child))));
  return linesOf(box, { source: 'own', without: shownChildElementsOf(box).filter(isOther).map(signatureOfElement) });
}

/** The nearest text around the element that has the value under its label. */
function labelledNear({ part }: FieldPattern, { found }: Followed, members: Element[]): string | undefined {
  let box = found[0];
  for (let level = 0; part?.labelled && box && level <= LABEL_LEVELS; level++) {
    const text = linesOf(box, { source: 'plain' });
    if (partOf(text, part.patterns.slice(1))) return text;
    box = members.includes(box) ? undefined : (parentOf(box) ?? undefined);
  }
  return undefined;
}

/** A shop may print a minus just outside the element of an amount: `-<span>$5</span>`. */
function withSign(element: Element, text: string): string {
  if (!/^\p{Sc}?\d/u.test(text)) return text;
  const bare = (amount: string): string => amount.replace(/ ?\p{Sc}/gu, '').replace(/^−/, '-');
  for (const box of lineageOf(element).take(SIGN_LEVELS)) {
    const parent = parentOf(box);
    if (!parent || isCell(box)) break;
    if (/[-−]/.test(rawTextOf(parent, 1)) && bare(linesOf(parent, { source: 'plain' })) === `-${bare(text)}`)
      return `-${text}`;
  }
  return text;
}

/** `unsure`: there is text that may or may not be the value. */
function cellOf(
  field: FieldPattern,
  members: Element[],
  isRun: boolean,
): { value: string; unsure?: boolean; cutFrom?: string } {
  const followed = follow(field.path, members, isRun);
  const isThere = followed.depth === field.path.length;
  // An icon may stand where the example had words.
  const read = (element: Element): string =>
    linesOf(element, field) ||
    (field.source === 'plain' || (field.source === 'own' && !field.without?.length)
      ? linesOf(element, { source: 'text' })
      : '');
  const own = isThere ? followed.found.map((element) => withSign(element, read(element))).filter(Boolean) : [];
  const texts = own.length > 0 || followed.unsure ? own : [standInFor(field, members, isRun, followed)].filter(Boolean);
  const { part } = field;
  const separator = followed.found.some((element) => tagOf(element) === 'p') ? ' ' : ', ';
  if (!part) {
    const lines = texts.map((text) => (field.source === 'field' ? text : text.replaceAll('\n', ' ')));
    return { value: lines.join(separator), unsure: followed.unsure };
  }
  const fitting = texts.filter((text) => partOf(text, part.patterns));
  const near = fitting.length > 0 ? undefined : labelledNear(field, followed, members);
  const parts = near ? [partOf(near, part.patterns.slice(1))] : fitting.map((text) => partOf(text, part.patterns));
  return {
    value: parts.join(', ').replaceAll('\n', ' '),
    unsure: parts.length === 0 && !part.labelled && (texts.length > 0 || followed.unsure),
    cutFrom: near ?? fitting.join('\n'),
  };
}

export function readField(field: FieldPattern, members: Element[], isRun: boolean): string {
  return cellOf(field, members, isRun).value;
}

export function readFields(fields: FieldPattern[], members: Element[], isRun: boolean): Values {
  const cells = fields.map((field) => cellOf(field, members, isRun));
  return {
    cells: cells.map(({ value }) => value),
    unsure: cells.filter(({ unsure }) => unsure).length,
    cutFrom: cells.some(({ cutFrom }) => cutFrom) ? cells.map(({ cutFrom = '' }) => cutFrom) : undefined,
  };
}
