// What a page shows of a scripted dropdown's choice: on the dropdown's face, near it, or as a mark on an option.
import { hasWords } from '../../text';
import { foldAccents } from '../../text/fold';
import { shownValueOf } from '../field-values';
import { isInLiveRegion } from '../input/toasts';
import { isEditable } from '../roles';
import { readableBlocksOf, readableTextOf } from '../text-of';
import {
  attributeOf,
  childrenOf,
  closest,
  contains,
  descendantsOf,
  focusedElement,
  hasOwnText,
  isConnected,
  lineageOf,
  matches,
  parentOf,
  queryAll,
} from '../tree';
import { isRendered, isVisible } from '../visibility';
import { isOnFace, LISTS, type Option } from './options';
import type { OptionSigns } from './verdict';

const NEAR_LEVELS = 4;
const NEAR_LENGTH = 2000;
const MAX_ELEMENTS = 1000;
const MAX_APPEARED = 20;
const FIELDS = 'input:not([type=hidden],[aria-hidden=true]),textarea';
/** The cross of a chip, and the arrow of the dropdown. */
const GLYPHS = /[×✕✖⨯▾▼⌄▴▲]/g;

export interface Display {
  /** The text on the dropdown itself. Undefined once it has left the page. */
  face: string | undefined;
  /** The pieces of that text and of the text around it, folded. Each may name one choice. */
  onFace: string[];
  near: string[];
}

type Skip = (inner: Element) => boolean;

/** The box that is drawn as the dropdown. A bare text field shares one with the choices beside it. */
export function faceOf(owner: Element, surface: Element): Element {
  if (!isEditable(owner)) return owner;
  if (contains(surface, parentOf(owner)) && !matches(surface, 'label')) return surface;
  const isDrawn = (box: Element): boolean => {
    const { borderBottomWidth, boxShadow } = getComputedStyle(box);
    return borderBottomWidth !== '0px' || boxShadow !== 'none' || (box !== owner && matches(box, '[role=combobox]'));
  };
  const box = lineageOf(owner)
    .take(NEAR_LEVELS + 1)
    .find(isDrawn);
  return box && box !== document.body && queryAll(box, FIELDS).length <= 1 ? box : owner;
}

function blocksOf(box: Element, skip: Skip): string[] {
  const blocks = readableBlocksOf(box, NEAR_LENGTH, skip);
  return blocks.map((block) => block.replace(GLYPHS, '').trim()).filter(Boolean);
}

/** Words stand beside it, other than a caption such as "Colours:". */
function isInSentence(element: Element): boolean {
  const beside = [...childrenOf(parentOf(element) ?? element)].filter((node) => node instanceof Text);
  return beside.some(({ data }) => hasWords(data.replace(/^.*[:：]/s, '')));
}

/** Whole lines, the items of a line such as "Colours: Red, Blue", and chips that share a line. */
function piecesOf(box: Element, skip: Skip): string[] {
  const blocks = blocksOf(box, skip);
  const items = blocks.flatMap((block) => [block, ...block.replace(/^[^:：]*[:：]/, '').split(/[,;，、]/)]);
  const chips = descendantsOf(box, (inner) => !skip(inner) && isRendered(inner))
    .take(MAX_ELEMENTS)
    .filter(
      (element) => hasOwnText(element) && getComputedStyle(element).display === 'inline' && !isInSentence(element),
    )
    .map((element) => readableTextOf(element).replace(GLYPHS, ''));
  return [...items, ...chips].map(foldAccents);
}

/** `list` are the elements of the open list, whose text is on offer and not chosen. */
export function displayOf(
  owner: Element,
  face: Element,
  list: Set<Element>,
  around: Element,
  appeared: Element[],
): Display {
  const isList: Skip = (inner) =>
    list.has(inner) || (matches(inner, LISTS) && !contains(inner, owner) && !isOnFace(face, inner));
  const isMessage: Skip = (inner) => !contains(inner, owner) && !contains(face, inner) && isInLiveRegion(inner);
  // Another dropdown may have the same options. One that has taken this one's place does count.
  const isRival: Skip = (inner) =>
    isConnected(owner) &&
    matches(inner, '[role=combobox],[aria-haspopup=listbox]') &&
    !contains(inner, owner) &&
    !contains(face, inner);
  const isElsewhere: Skip = (inner) => isList(inner) || isMessage(inner) || isRival(inner);
  const near = [around, ...appeared.filter((box) => !contains(around, box)).slice(0, MAX_APPEARED)]
    .filter((box) => isConnected(box) && !lineageOf(box).some(isElsewhere))
    .flatMap((box) => piecesOf(box, isElsewhere));
  // A list that is always open has no face.
  if (!isConnected(owner) || lineageOf(face).some((at) => list.has(at)) || matches(face, '[role=option]'))
    return { face: undefined, onFace: [], near };
  const typed = isEditable(owner) ? [owner] : [...queryAll(face, FIELDS)].filter((field) => isOnFace(face, field));
  const values = typed.flatMap((field) => (isVisible(field) && shownValueOf(field)) || []);
  const isOff: Skip = (inner) => isList(inner) || (matches(inner, 'label,legend') && !contains(inner, owner));
  return {
    face: [...new Set([...blocksOf(face, isOff), ...values])].join(', '),
    onFace: [...piecesOf(face, isOff), ...values.flatMap((value) => [value, ...value.split(',')]).map(foldAccents)],
    near,
  };
}

/** The largest box around the dropdown that is still small enough to read at each choice. */
export function surroundingsOf(face: Element): Element {
  const isSmall = (box: Element): boolean =>
    readableBlocksOf(box, NEAR_LENGTH, (inner) => matches(inner, LISTS)).join('').length < NEAR_LENGTH / 2;
  let around = face;
  for (const box of lineageOf(parentOf(face)).take(NEAR_LEVELS)) {
    if (!contains(document.body, box) || !isSmall(box)) break;
    around = box;
  }
  return around;
}

export function textSignsOf({ label, title = label }: Option, display: Display): Pick<OptionSigns, 'onFace' | 'near'> {
  const names = [label, title].map(foldAccents);
  const isName = (piece: string): boolean => piece !== '' && names.includes(piece);
  return { onFace: display.onFace.some(isName), near: display.near.filter(isName).length };
}

export function marksOf({ element, row = element }: Option, owner: Element): Omit<OptionSigns, 'onFace' | 'near'> {
  if (!isConnected(row)) return {};
  const tick = descendantsOf(row)
    .take(20)
    .find((part) => matches(part, '[aria-checked],[type=checkbox],[type=radio]'));
  const selected = attributeOf(row, 'aria-selected');
  // Many lists call the option under their cursor selected.
  const cursor = attributeOf(focusedElement() ?? owner, 'aria-activedescendant');
  const isUnderCursor = cursor === row.id && !closest(owner, '[role=listbox]');
  return {
    ticked: tick && matches(tick, ':checked,[aria-checked=true]'),
    selected: selected === null || (selected === 'true' && isUnderCursor) ? undefined : selected === 'true',
    styled: /(?:^|[\s_-])(selected|checked|chosen)(?:\s|$)/.test(attributeOf(row, 'class') ?? ''),
  };
}

/** The cross on a chip, or the one that clears the whole dropdown. */
export function removerOn(face: Element): Element | undefined {
  const removes = (element: Element): boolean => {
    const text = readableTextOf(element, 10);
    if (/^[×✕✖⨯]$/.test(text)) return true;
    const markup = ['class', 'aria-label', 'title'].map((name) => attributeOf(element, name)).join(' ');
    return !hasWords(text.replace(/^x$/i, '')) && /remove|clear(?!fix|able)|deselect|delete|close(?!d)/i.test(markup);
  };
  return descendantsOf(face, isRendered)
    .take(MAX_ELEMENTS)
    .find((at) => at !== face && !isEditable(at) && removes(at) && isVisible(at) && isOnFace(face, at));
}
