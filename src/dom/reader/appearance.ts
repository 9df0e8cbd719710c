// How an item of a list looks, in a few coarse words.
import { colourOf } from '../contrast';
import { attributeOf, hasBox, nextOf, tagOf } from '../tree';

const ELEMENTS_READ = 30;
const TEXTS_READ = 8;
/** Each colour's name, and the hue at which it ends. */
const HUES = Object.entries({ red: 15, orange: 42, yellow: 70, green: 170, blue: 255, purple: 300, pink: 340 });
/** Wrapping a text in one of these does not move it within its item. */
const FORMATTING = /^(b|strong|i|em|mark|font|u|s)$/;

const LOOKS = /^(class$|style$|bgcolor$|disabled$|data-)/;

/** What an item is made of, which is read without any style. */
export interface Markup {
  /** The elements that hold its first few texts, by their place in it. */
  holders: Map<string, Element>;
  /** Equal for two items that only `:hover` or `:nth-child` could set apart. */
  signature: string;
  classes: Set<string>;
}

export function markupOf(item: Element): Markup {
  const markup: Markup = { holders: new Map(), signature: '', classes: new Set() };
  let left = ELEMENTS_READ;
  const read = (element: Element, place: string, depth: number): void => {
    left--;
    markup.signature += `<${tagOf(element)}`;
    for (const name of Element.prototype.getAttributeNames.call(element)) {
      const value = LOOKS.test(name) ? (attributeOf(element, name) ?? '') : undefined;
      if (value === undefined || (name.startsWith('data-') && !/^\D{0,20}$/.test(value))) continue;
      if (name === 'class' && depth < 2) for (const word of value.split(/\s+/)) markup.classes.add(word);
      markup.signature += ` ${name}=${value}`;
    }
    let position = 0;
    for (let child: Node | null = (element.shadowRoot ?? element).firstChild; child; child = nextOf(child)) {
      if (left <= 0 || markup.holders.size >= TEXTS_READ) return;
      if (child instanceof HTMLElement && !/^(form|style|script|select)$/.test(tagOf(child))) {
        const tag = tagOf(child);
        read(child, FORMATTING.test(tag) ? place : `${place}/${tag}${position++}`, depth + 1);
      } else if (child instanceof Text && /\S/.test(child.data) && !markup.holders.has(place) && hasBox(element))
        markup.holders.set(place, element);
    }
  };
  read(item, '', 0);
  return markup;
}

/** Empty for what is next to clear or white, such as the stripes of a table. */
function colourName(css: string): string {
  const [red, green, blue, alpha = 1] = colourOf(css) ?? [0, 0, 0, 0];
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const lightness = 255 - (255 - (most + least) / 2) * alpha;
  if ((most - least) * alpha < (lightness > 200 ? 14 : 40))
    return lightness > 225 ? '' : lightness > 95 ? 'grey' : 'black';
  const hue = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  return `${lightness > 200 ? 'pale ' : ''}${HUES.find(([, end]) => hue < end)?.[0] ?? 'red'}`;
}

export interface Appearance {
  /** For each place that holds text. */
  texts: Map<string, { bold: boolean; italic: boolean; colour: string }>;
  background: string;
  border: string;
  faded: boolean;
  forbidden: boolean;
}

export function appearanceOf(item: Element, { holders }: Markup): Appearance {
  const texts: Appearance['texts'] = new Map();
  for (const [place, holder] of holders) {
    const { fontWeight, fontStyle, color } = getComputedStyle(holder);
    texts.set(place, {
      bold: Number(fontWeight) >= 600,
      italic: fontStyle !== 'normal',
      colour: (colourName(color) || 'white').replace('black', ''),
    });
  }
  // A row may be painted through its cells, and a day through its button.
  const face = holders.size === 1 || tagOf(item) === 'tr' ? item.firstElementChild : null;
  const styles = (face ? [face, item] : [item]).map((box) => getComputedStyle(box));
  const fillOf = (style: CSSStyleDeclaration): string =>
    style.backgroundImage.includes('gradient') ? 'patterned' : colourName(style.backgroundColor);
  const edgeOf = (style: CSSStyleDeclaration): string =>
    style.borderLeftWidth === '0px' ? '' : colourName(style.borderLeftColor).replace('grey', '');
  return {
    texts,
    background: styles.map(fillOf).find(Boolean) ?? '',
    border: styles.map(edgeOf).find(Boolean) ?? '',
    faded: styles.some(({ opacity }) => Number(opacity) < 0.7),
    forbidden: styles.some(({ cursor }) => cursor === 'not-allowed'),
  };
}
