export interface Html {
  markup: string;
}
type Slot = string | number | Html | Html[];

/** A template whose strings stay text. */
export function html(parts: TemplateStringsArray, ...slots: Slot[]): Html {
  return { markup: String.raw({ raw: parts }, ...slots.map(markupOf)) };
}

function markupOf(slot: Slot): string {
  if (Array.isArray(slot)) return slot.map(markupOf).join('');
  if (typeof slot === 'object') return slot.markup;
  return String(slot).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
