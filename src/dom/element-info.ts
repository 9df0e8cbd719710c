import type { ElementInfo } from '../page/element-info';
import { collapseSpaces, truncate } from '../text';
import { behaviourOf } from './behaviour';
import { checkedOf, isSensitive, shownValueOf } from './field-values';
import { type FormCache, formInfoOf } from './form-info';
import { frameUrl } from './frame-url';
import { nameOf, shownNameOf, titleOf } from './names';
import { DIALOGS, isEditable, isField, roleOf } from './roles';
import { rowOf } from './rows';
import { textBlocksOf, textOf } from './text-of';
import { attributeOf, closest, lineageOf, matches, parentOf, previousOf, queryAll, tagOf } from './tree';
import { isRendered } from './visibility';

const ATTRIBUTES =
  'type id name class title placeholder autocomplete href download formaction data-confirm aria-expanded onclick'.split(
    ' ',
  );
const HEADINGS = 'h1,h2,h3,h4,h5,h6,legend,caption,[role=heading]';
const LANDMARKS = /^(search|navigation|main|banner|contentinfo|complementary)$/;
const SIBLINGS_SEARCHED = 60;
const LEAD_LEVELS = 4;
const LEAD_SIBLINGS = 16;
const LEAD_LIMIT = 300;

function attributesOf(element: Element): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const name of ATTRIBUTES) {
    const value = attributeOf(element, name);
    if (value === null) continue;
    const url = (name === 'href' || name === 'formaction') && URL.parse(value, document.baseURI);
    attributes[name] = url ? truncate(url.href, 4000) : truncate(value, 300);
  }
  return attributes;
}

function headingBefore(element: Element): string {
  for (const box of lineageOf(element)) {
    let left = SIBLINGS_SEARCHED;
    for (let node = previousOf(box); node && left > 0; node = previousOf(node)) {
      if (!(node instanceof Element)) continue;
      left--;
      // A heading inside an earlier card or section is that one's own.
      const enclosed = matches(node, 'header,hgroup,div:not(:has(a,button,input))')
        ? [...queryAll(node, HEADINGS)].at(-1)
        : undefined;
      const heading = matches(node, HEADINGS) ? node : enclosed;
      if (heading && isRendered(heading)) return truncate(textOf(heading, 120), 120);
    }
  }
  return '';
}

/** What a person reads just before pressing a button. */
function leadOf(button: Element): string {
  const parts: string[] = [];
  const lead = (): string => collapseSpaces(parts.join(' ')).slice(-LEAD_LIMIT).toWellFormed();
  const isOther = (inner: Element): boolean => isField(inner) || /^(button|link)$/.test(roleOf(inner));
  for (const box of lineageOf(button).take(LEAD_LEVELS)) {
    for (let node = previousOf(box), left = LEAD_SIBLINGS; node && left > 0; node = previousOf(node), left--) {
      if (node instanceof Text) parts.unshift(node.data);
      if (!(node instanceof Element) || isOther(node) || !isRendered(node)) continue;
      if (matches(node, `${HEADINGS},section,article,tr`)) return lead();
      parts.unshift(textOf(node, LEAD_LIMIT * 2, isOther));
    }
    if (matches(parentOf(box) ?? box, `body,section,article,aside,tr,li,${DIALOGS}`)) break;
  }
  return lead();
}

/** A hand-made dialog has no role, but floats over the page with a few words and a few buttons. */
function dialogAround(element: Element): Element | undefined {
  const isPopup = (box: Element): boolean =>
    getComputedStyle(box).position === 'fixed' &&
    !matches(box, 'nav,header,aside') &&
    queryAll(box, 'a,button').length <= 6;
  return closest(element, DIALOGS) ?? lineageOf(element).drop(1).find(isPopup);
}

function contextOf(element: Element, alone: boolean): ElementInfo['context'] {
  const row = matches(element, 'tr,li,[role=row]') ? element : rowOf(element);
  const dialog = dialogAround(element);
  const [title, text] = dialog ? [titleOf(dialog), textOf(dialog, 400, isField)] : ['', ''];
  return {
    row: row
      ? textBlocksOf(row, 400, isField)
          .slice(0, 16)
          .map((block) => truncate(block, 120))
      : [],
    heading: headingBefore(element),
    lead: alone && roleOf(element) === 'button' ? leadOf(element) : undefined,
    dialog: truncate(text.startsWith(title) ? text : `${title} ${text}`, 400),
    landmark:
      lineageOf(element)
        .drop(1)
        .map(roleOf)
        .find((role) => LANDMARKS.test(role)) ?? '',
  };
}

/** `framePath` is left for the worker, which knows the way down. `forms` is given when many controls are described. */
export function elementInfoOf(element: Element, index: number, forms?: FormCache): ElementInfo {
  const page = element === document.body || element === document.documentElement;
  const value = shownValueOf(element);
  const name = page && !isEditable(element) ? '' : nameOf(element);
  const shownName = name && shownNameOf(element);
  return {
    index,
    tag: tagOf(element),
    role: roleOf(element),
    name,
    ...(shownName !== name && { shownName }),
    attributes: attributesOf(element),
    editable: isEditable(element),
    sensitive: isSensitive(element),
    value: value && truncate(value, 2000),
    checked: checkedOf(element),
    frameUrl: frameUrl(),
    framePath: [],
    behaviour: behaviourOf(element, !forms),
    context: contextOf(element, !forms),
    form: formInfoOf(element, forms),
  };
}
