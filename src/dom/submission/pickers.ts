// Choices that a page draws itself: chips, and the text that stands for a hidden input's value.
import { hasWords } from '../../text';
import { labelsOf } from '../labels';
import { givenNameOf, nameOf } from '../names';
import { isField } from '../roles';
import { readableBlocksOf, readableTextOf } from '../text-of';
import { attributeOf, closest, lineageOf, matches, parentOf, queryAll, textContentOf } from '../tree';
import { isRendered } from '../visibility';

export interface Picker {
  /** The box that shows the choice. */
  element: Element;
  label: string;
  text: string;
}

const CHIP_CLASS = /(^|[\s_-])(chip|tag|token|pill|multi-?value|selection__choice)(-root)?(\s|$)/i;
const CROSS = /^\s*[×✕✖⨯]\s*$/;
const CAPTIONS = 'label,legend,strong,b,dt,th,h1,h2,h3,h4,h5,h6';
const OFFERS = '[role=listbox],[role=menu]';
const PICKER_ELEMENTS = 600;
const PICKER_LENGTH = 500;
const MAX_PICKERS = 30;

function captionIn(box: Element): Element | undefined {
  return [...queryAll(box, CAPTIONS)].find((caption) => isRendered(caption) && !closest(caption, OFFERS));
}

function choicesIn(box: Element, caption?: Element): string[] {
  const isOff = (inner: Element): boolean => inner === caption || matches(inner, OFFERS) || isField(inner);
  const blocks = readableBlocksOf(box, PICKER_LENGTH, isOff);
  return blocks.map((block) => block.replace(/\s*[×✕✖⨯▾▼⌄]\s*/g, ', ').replace(/^, |, $/g, '')).filter(hasWords);
}

/** The small box around a hidden input, if nothing else in it holds a value or sends the form. */
function pickerAround(input: Element): Picker | undefined {
  const isRival = (other: Element): boolean =>
    isRendered(other) && (matches(other, '[type=submit],select') || Boolean((other as HTMLInputElement).value));
  for (const box of lineageOf(parentOf(input)).take(2)) {
    if (matches(box, 'form,body') || queryAll(box, '*').length > PICKER_ELEMENTS) return undefined;
    const sends = [...queryAll(box, 'button:not([type])')].some(
      (button) => !matches(button, '[aria-haspopup]') && hasWords(textContentOf(button) ?? ''),
    );
    if (sends || [...queryAll(box, 'input,select,textarea,[type=submit]')].some(isRival)) return undefined;
    const caption = captionIn(box);
    const text = isRendered(box) ? choicesIn(box, caption).join(', ') : '';
    if (text.length > PICKER_LENGTH) return undefined;
    const label = (caption && readableTextOf(caption, 80)) || givenNameOf(input) || attributeOf(input, 'name') || '';
    if (text) return { element: box, label, text };
  }
  return undefined;
}

function chipOf(member: Element): Element | undefined {
  if (CHIP_CLASS.test(attributeOf(member, 'class') ?? '')) return member;
  const isCross = member.childElementCount === 0 && CROSS.test(textContentOf(member) ?? '');
  const chip = isCross ? parentOf(member) : null;
  // A dialog or a banner has a cross too.
  return chip && chip.childElementCount <= 3 && !matches(chip, 'header,:has(h1,h2,h3,h4,h5,input)') ? chip : undefined;
}

function chipsPicker(holder: Element, chips: Element[]): Picker {
  const boxes = lineageOf(holder)
    .take(2)
    .filter((box) => !matches(box, 'form,body'))
    .toArray();
  const field = boxes.flatMap((box) => [...queryAll(box, 'input:not([type=hidden])')])[0];
  const caption = boxes.map(captionIn).find(Boolean);
  const named = attributeOf(holder, 'aria-label') ?? (caption ? readableTextOf(caption, 80) : field && nameOf(field));
  return { element: holder, label: named ?? '', text: chips.flatMap((chip) => choicesIn(chip)).join(', ') };
}

/** `inputs` are the hidden ones that may stand behind a picker. */
export function pickersAmong(members: Element[], inputs: Element[]): Picker[] {
  const pickers = new Map<Element, Picker>();
  const isTold = (element: Element): boolean => lineageOf(element).some((box) => pickers.has(box) || isField(box));
  const add = (picker: Picker | undefined): void => {
    if (picker?.text && !isTold(picker.element)) pickers.set(picker.element, picker);
  };
  for (const input of inputs.slice(0, MAX_PICKERS)) add(pickerAround(input));
  const chips = new Set(members.flatMap((member) => chipOf(member) ?? []).filter((chip) => isRendered(chip)));
  // The tags in the rows of a table describe those rows, and are not sent.
  const chosen = [...chips].filter(
    (chip) => !closest(chip, `${OFFERS},tr:has(a[href])`) && !chips.has(parentOf(chip) as Element),
  );
  for (const [holder, own] of [...Map.groupBy(chosen, parentOf)].slice(0, MAX_PICKERS))
    if (holder) add(chipsPicker(holder, own));
  for (const button of members.filter((member) => matches(member, '[aria-haspopup=listbox]') && isRendered(member))) {
    const label = labelsOf(button)[0];
    add({
      element: button,
      label: label ? readableTextOf(label, 80) : (attributeOf(button, 'aria-label') ?? ''),
      text: choicesIn(button).join(', '),
    });
  }
  return [...pickers.values()];
}
