// Rewriting the fixed text of a template around the slots that it has.
import { placesIn, slotsOf, withSlots } from '../template';
import type { Slot, Template } from '../variable';

/** Stands for a slot, so that an address or a query can be read whole. */
const SLOT_MARK = '\ufffc';

export function masked(template: Template): string {
  return template.map((part) => (typeof part === 'string' ? part : SLOT_MARK)).join('');
}

export function isMasked(text: string): boolean {
  return text.includes(SLOT_MARK);
}

/** With neighbouring texts as one. */
function joined(template: Template): Template {
  const parts: Template = [];
  for (const part of template) {
    const last = parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
    else if (part !== '') parts.push(part);
  }
  return parts;
}

/** Adds the slots that `place` puts into the masked text. */
export function addSlots(template: Template, place: (text: string) => Template): Template {
  // A text that holds the mask itself keeps it.
  const hidden = template.flatMap(
    (part): Template => (typeof part === 'string' ? [...part].filter((sign) => sign === SLOT_MARK) : [part]),
  );
  const unmasked = (text: string): Template =>
    text.split(SLOT_MARK).flatMap((piece, at) => (at === 0 ? [piece] : [hidden.shift() ?? '', piece]));
  return joined(place(masked(template)).flatMap((part) => (typeof part === 'string' ? unmasked(part) : [part])));
}

export function replaceSlots(template: Template, name: string, change: (slot: Slot, at: number) => Template): Template {
  return joined(
    template.flatMap((part, at) => (typeof part !== 'string' && part.variable === name ? change(part, at) : [part])),
  );
}

/** Wherever `phrase` stands as whole words. */
export function replacePhrase(template: Template, phrase: string, parts: Template): Template {
  const slot = { variable: '' };
  const marked = addSlots(template, (text) => withSlots(text, placesIn(text, [{ slot, text: phrase }])));
  return replaceSlots(marked, slot.variable, () => parts);
}

export function usesValue(template: Template | undefined, name: string): boolean {
  return slotsOf(template).some(({ variable }) => variable === name);
}
