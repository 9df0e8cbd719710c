import { collapseSpaces, hasWords, quote, truncate } from '../text';
import { labelsOf, referencedBy } from './labels';
import { perTask } from './per-task';
import { styledTextOf, tooltipOf } from './reader/drawn-text';
import { DIALOGS, explicitRoleOf, isDeclaredControl, isField, roleOf } from './roles';
import { seenBlocksOf, seenNameOf, textOf } from './text-of';
import { attributeOf, closest, descendantsOf, nextOf, parentOf, previousOf, queryAll, rectOf, tagOf } from './tree';
import { isReadable, isRendered } from './visibility';

const NAME_LIMIT = 200;
const CAPTION_LIMIT = 60;

function attributeText(element: Element, attribute: string): string {
  return collapseSpaces(attributeOf(element, attribute) ?? '');
}

type Read = typeof textOf;

/** What a person can read. Only a name that is all for screen readers is given as they would say it. */
function shownTextOf(element: Element, limit?: number, skip?: (inner: Element) => boolean): string {
  const readable = seenNameOf(element, limit, skip);
  return hasWords(readable) ? readable : textOf(element, limit, skip);
}

function fromElements(sources: Element[], named: Element, read: Read): string {
  // A dropdown may name itself among its labels, so that its value is read out too.
  const others =
    sources.length > 1 && isField(named) && !attributeText(named, 'aria-label')
      ? sources.filter((source) => source !== named)
      : sources;
  const texts = others.map(
    (source) => attributeText(source, 'aria-label') || read(source, NAME_LIMIT, (inner) => inner === named),
  );
  return [...new Set(texts)].join(' ').trim();
}

/** A scripted dropdown keeps the native one that it has replaced, and the label still points to that. */
function wrappedSelectOf(element: Element): Element | undefined {
  return attributeOf(element, 'role') === 'combobox' ? queryAll(element, 'select')[0] : undefined;
}

/** The name from `aria-labelledby`, `aria-label` or a `<label>`. */
function declaredNameOf(element: Element, read: Read): string {
  return (
    fromElements(referencedBy(element, 'aria-labelledby'), element, read) ||
    attributeText(element, 'aria-label') ||
    fromElements(labelsOf(wrappedSelectOf(element) ?? element), element, read)
  );
}

/** A snapshot asks for it several times, and telling what is readable is slow. */
const shownDeclaredNameOf = perTask((element: Element): string => declaredNameOf(element, shownTextOf));

function buttonValueOf(element: Element): string {
  if (!(element instanceof HTMLInputElement) || isField(element)) return '';
  return attributeText(element, 'alt') || element.value || (element.type === 'button' ? '' : element.type);
}

function captionText(node: Node): string | undefined {
  if (node instanceof Text) return /\S/.test(node.data) && isReadable(node) ? collapseSpaces(node.data) : '';
  if (!(node instanceof Element) || !isRendered(node)) return '';
  // Text on the far side of another control belongs to that one.
  if (isDeclaredControl(node) || queryAll(node, 'input,select,textarea,button').length > 0) return undefined;
  if (node instanceof HTMLLabelElement && node.control && isRendered(node.control)) return undefined;
  return seenNameOf(node, CAPTION_LIMIT + 1);
}

function isAbreast(a: Element, b: Element): boolean {
  return rectOf(a).top < rectOf(b).bottom && rectOf(a).bottom > rectOf(b).top;
}

/** The text that a person reads as a field's label when none is tied to it. */
function captionBeside(field: Element, step: (node: Node) => Node | null, toggle = false): string {
  let from: Element | null = field;
  for (let level = 0; from && from !== document.body && level < 3; level++, from = parentOf(from)) {
    for (let node = step(from); node; node = step(node)) {
      const text = captionText(node);
      if (text === undefined || text.length > CAPTION_LIMIT) return '';
      if (!hasWords(text)) continue;
      // A checkbox's caption is on its line. Another field's may be above it, but is neither a sentence nor a figure.
      const fits = toggle
        ? !(node instanceof Element) || isAbreast(node, field)
        : /\p{L}/u.test(text) && !/[.!。]$/.test(text) && (text.length < 30 || /[:：?？*]$/.test(text));
      return fits ? text : '';
    }
    if (/^(tr|li|form)$/.test(tagOf(from))) break;
  }
  return '';
}

/** Text after a field is its caption only in a box of their own. Otherwise it may be the next field's. */
function captionAfter(field: Element): string {
  const box = parentOf(field);
  if (!box || box === document.body || queryAll(box, 'input,select,textarea,button').length !== 1) return '';
  const caption = captionBeside(field, nextOf);
  return textOf(box, CAPTION_LIMIT).includes(caption) ? caption : '';
}

const ICON_CLASS = /(?:^|\s)(?:fa|bi|mdi|ri|ti|pi|glyphicon|lucide|octicon|[\w-]*icons?)[-_]+([a-z][\w-]+)/gi;
const ICON_STYLE =
  /^(solid|regular|light|brands|fw|lg|sm|xs|only|button|btn|wrap\w*|container|left|right|small|large|space)$/;

function iconNameOf(icon: Element): string {
  const tag = tagOf(icon);
  const told =
    attributeText(icon, 'aria-label') ||
    attributeText(icon, 'alt') ||
    tooltipOf(icon) ||
    attributeText(icon, 'data-icon');
  if (told) return told;
  if (tag === 'svg' && /.Icon$/.test(attributeText(icon, 'data-testid')))
    return attributeText(icon, 'data-testid').slice(0, -4);
  if (tag === 'title') return collapseSpaces(icon.textContent ?? '');
  if (tag.endsWith('-icon')) return attributeText(icon, 'name') || attributeText(icon, 'icon');
  const source =
    tag === 'use' ? attributeText(icon, 'href') || attributeText(icon, 'xlink:href') : attributeText(icon, 'src');
  if (source) return fileNameIn(source);
  const named = [...attributeText(icon, 'class').matchAll(ICON_CLASS)].map((match) => match[1] ?? '');
  return named.findLast((word) => !ICON_STYLE.test(word)) ?? styledTextOf(icon);
}

function fileNameIn(address: string): string {
  return address.includes('data:') ? '' : (/([\w-]{2,30})(\.\w+)?(\?.*)?$/.exec(address)?.[1] ?? '');
}

/** A class list without the words that only say how it is drawn. */
function classWordsOf(element: Element): string {
  const styling =
    /^(ui-(corner|state-default|widget)|(btn|button|flex|block|inline|rounded|cursor|[pm][xytblr]?|[wh]|text|bg|col)(-|$))|[:[]/;
  return attributeText(element, 'class')
    .split(' ')
    .filter((word) => !styling.test(word))
    .join(' ');
}

function markupNameOf(element: Element): string {
  const marks = ['name', 'data-testid', 'id', 'href'].map((name) => attributeText(element, name));
  return truncate([marks.find((value) => value.length > 1), classWordsOf(element)].filter(Boolean).join(' '), 50);
}

/** For a control without words: what its tooltip, icon, link or markup suggests. */
function hintedNameOf(element: Element): string {
  const hints = descendantsOf(element).take(12).map(iconNameOf).toArray();
  const hint = tooltipOf(element) || hints.findLast(Boolean) || textOf(element, CAPTION_LIMIT);
  return truncate(hint || markupNameOf(element), 50);
}

function columnHeaderOf(field: Element): string {
  const cell = closest(field, 'td') as HTMLTableCellElement | undefined;
  const header = cell?.closest('table')?.rows[0]?.cells[cell.cellIndex];
  return header?.localName === 'th' ? shownTextOf(header, CAPTION_LIMIT) : '';
}

function fallbackNameOf(field: Element): string {
  const hint =
    attributeText(field, 'placeholder') ||
    attributeText(field, 'title') ||
    attributeText(field, 'aria-placeholder') ||
    columnHeaderOf(field);
  if (!/^(checkbox|radio|switch)$/.test(roleOf(field))) {
    return (
      hint ||
      attributeText(field, 'data-placeholder') ||
      captionBeside(field, previousOf) ||
      captionAfter(field) ||
      attributeText(field, 'name')
    );
  }
  return (
    hint || captionBeside(field, nextOf, true) || captionBeside(field, previousOf, true) || attributeText(field, 'name')
  );
}

const guessedNameOf = perTask((element: Element): string => {
  if (isField(element)) return fallbackNameOf(element) || attributeText(element, 'id');
  return buttonValueOf(element) || attributeText(element, 'title') || hintedNameOf(element);
});

/** The name that the page gives: a label, or else the element's text. Pass `content` if that text has been read for the model: a label is then read likewise. */
export function givenNameOf(element: Element, content?: string): string {
  const declared = content === undefined ? declaredNameOf(element, textOf) : shownDeclaredNameOf(element);
  return declared || (isField(element) ? '' : (content ?? textOf(element, NAME_LIMIT)));
}

/** An element's name: the given one, or else a guess from its placeholder, caption, title or icon. */
export function nameOf(element: Element, givenName = givenNameOf(element)): string {
  return truncate(givenName || guessedNameOf(element), NAME_LIMIT);
}

/** The name that the model may see. `nameOf` adds any unseen words, so that the policy judges them too. */
export function shownNameOf(element: Element): string {
  return nameOf(element, givenNameOf(element, isField(element) ? '' : shownTextOf(element, NAME_LIMIT)));
}

/** A box's name: the declared one, or else its first heading. */
export function titleOf(box: Element): string {
  const heading = queryAll(box, 'h1,h2,h3,h4,legend,caption,[role=heading]')[0];
  return shownDeclaredNameOf(box) || attributeText(box, 'title') || (heading ? seenNameOf(heading, CAPTION_LIMIT) : '');
}

/** A few words by which the model can tell an element, such as one that is in the way: `the dialog "Cookies"`. */
export function describeBriefly(element: Element): string {
  const box = closest(element, DIALOGS);
  const subject = box ?? element;
  const kind = box ? 'dialog' : explicitRoleOf(subject).replace(/\W/g, '') || `<${tagOf(subject)}>`;
  const name = isDeclaredControl(subject)
    ? shownNameOf(subject)
    : titleOf(subject) || seenBlocksOf(subject, CAPTION_LIMIT)[0] || markupNameOf(subject);
  return name ? `the ${kind} ${quote(name, CAPTION_LIMIT)}` : `a ${kind}`;
}
