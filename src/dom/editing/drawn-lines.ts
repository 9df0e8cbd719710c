// Code editors keep their text to themselves, and draw only the lines near their view.
import { editorBoxOf, isEditorProxy } from '../hidden-fields';
import { textBlocksOf, textOf } from '../text-of';
import { attributeOf, ownChildrenOf, queryAll, rectOf, tagOf } from '../tree';
import { isMonospaced, RichText } from './rich-text';

/** An empty box this tall stands in for lines that are not drawn. */
const GAP_HEIGHT = 200;
const GUTTER_WIDTH = 150;

function isLine(element: Element, siblings: Element[]): boolean {
  const kindOf = (one: Element): string => `${tagOf(one)} ${attributeOf(one, 'class')?.split(' ')[0]}`;
  const { top, bottom } = rectOf(element);
  // An editor's layers are alike too, but lie on one another.
  const isAboveOrBelow = (box: DOMRect): boolean => box.height > 0 && (box.top > bottom - 2 || box.bottom < top + 2);
  const isAlike = (other: Element): boolean => kindOf(other) === kindOf(element) && isAboveOrBelow(rectOf(other));
  return queryAll(element, 'div,pre').length === 0 || siblings.some(isAlike);
}

/** The element whose children are the lines that are drawn for an editor's hidden field. */
export function lineListOf(proxy: Element): Element | undefined {
  let list = editorBoxOf(proxy);
  // A gutter of line numbers is narrow.
  const least = list ? rectOf(list).width / 3 : 0;
  const weightOf = (child: Element): number => (child.scrollWidth < least ? 0 : textOf(child, 2000).length);
  while (list) {
    const children = [...ownChildrenOf(list)];
    const [heaviest] = children
      .map((child) => ({ child, weight: weightOf(child) }))
      .sort((a, b) => b.weight - a.weight);
    if (!heaviest?.weight) return undefined;
    if (isLine(heaviest.child, children)) break;
    list = heaviest.child;
  }
  return list;
}

/** From top to bottom, which is not their order in the document once lines are reused. */
function linesOf(proxy: Element): Element[] {
  const list = lineListOf(proxy);
  return [...(list ? ownChildrenOf(list) : [])]
    .filter((line) => !line.contains(proxy) && rectOf(line).height > 0)
    .sort((a, b) => rectOf(a).top - rectOf(b).top);
}

/** The column of line numbers beside those lines, which are as much out of order. */
export function gutterOf(proxy: Element): Element | undefined {
  const box = editorBoxOf(proxy);
  const isGutter = (child: Element): boolean =>
    rectOf(child).width < GUTTER_WIDTH && /^[\d\s]+$/.test(child.textContent) && !child.contains(proxy);
  return box && [...ownChildrenOf(box)].find(isGutter);
}

/** The number of the first line that is drawn. */
export function firstLineOf(proxy: Element): string | undefined {
  const gutter = gutterOf(proxy);
  const numbers = [...(gutter ? ownChildrenOf(gutter) : [])].flatMap((layer) => textBlocksOf(layer).map(Number));
  const first = Math.min(...numbers.filter((number) => number > 0));
  return Number.isFinite(first) ? String(first) : undefined;
}

export function drawnLinesOf(field: Element): string {
  if (!isEditorProxy(field)) return new RichText(field).text;
  const texts = linesOf(field).map((line) => new RichText(queryAll(line, 'pre')[0] ?? line).text);
  return texts.join('\n').replaceAll('\u00a0', ' ');
}

/** Whether an editor may hold lines that are not in the document. */
export function drawsOnlyPart(field: Element): boolean {
  if (!isEditorProxy(field))
    return [...ownChildrenOf(field)].some(
      (child) => !child.firstChild && tagOf(child) === 'div' && rectOf(child).height > GAP_HEIGHT,
    );
  const [lines, box] = [linesOf(field), editorBoxOf(field)];
  const [first, last] = [lines[0], lines.at(-1)];
  if (!box || !first || !last) return false;
  const isScrolled = rectOf(first.parentElement as Element).top < rectOf(box).top - 1;
  return isScrolled || rectOf(last).bottom + rectOf(last).height / 2 > rectOf(box).bottom;
}

/** Whether to treat a field as a code editor, and ask it with keys. In a spreadsheet or a terminal, those would do something else. */
export function looksLikeCodeEditor(field: Element): boolean {
  const lines = isEditorProxy(field) ? lineListOf(field) : field;
  if (!lines || attributeOf(field, 'aria-multiline') === 'false') return false;
  return (
    isMonospaced(getComputedStyle(lines)) || (attributeOf(field, 'aria-multiline') === 'true' && drawsOnlyPart(field))
  );
}

const wholeTexts = new Map<Element, string>();

export function noteWholeText(editor: Element, text: string | undefined): void {
  if (text === undefined) wholeTexts.delete(editor);
  else wholeTexts.set(editor, text);
}

/** An editor's whole text while that is known, and else the lines that it draws for its hidden field. */
export function editorTextOf(field: Element): string | undefined {
  return wholeTexts.get(field) ?? (editorBoxOf(field) && drawnLinesOf(field));
}

export function isShownInPart(field: Element): boolean {
  return !wholeTexts.has(field) && drawsOnlyPart(field);
}
