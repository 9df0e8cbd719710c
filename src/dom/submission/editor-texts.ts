// A code editor draws only some of its lines. It gives its whole text when the run edits it, and that is kept for the card.

interface Texts {
  first: string;
  /** Undefined once something has been entered since it was read. */
  last: string | undefined;
}

const texts = new WeakMap<Element, Texts>();

export function noteEditorText(field: Element, text: string): void {
  const known = texts.get(field) ?? { first: text, last: text };
  known.last = text;
  if (texts.has(field)) return;
  texts.set(field, known);
  const forget = ({ isTrusted }: Event): void => {
    if (isTrusted) known.last = undefined;
  };
  for (const type of ['keydown', 'beforeinput', 'paste', 'drop']) field.addEventListener(type, forget, true);
}

export function editorTextsOf(field: Element): Texts | undefined {
  return texts.get(field);
}
