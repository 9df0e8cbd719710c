import { editorBoxOf, isEditorProxy } from '../hidden-fields';
import { nativeScroller, type Scroller, sweep, wheelScroller } from '../input/sweeping';
import type { PageObserver } from '../observer';
import { isScrollRegion, pageScroller } from '../overflow';
import { afterScroll } from '../rendering';
import { focusedElement, lineageOf, queryAll } from '../tree';
import { isRendered, isVisible } from '../visibility';
import { drawnLinesOf, drawsOnlyPart, lineListOf, noteWholeText } from './drawn-lines';
import { FieldEditor } from './field-editor';

const SWEEP_MS = 3000;

/** The editors on the page that draw only a part of their text. */
export function partlyDrawnEditors(observer: PageObserver): HTMLElement[] {
  const fields = [document, ...observer.shadowRoots()].flatMap((root) => [
    ...queryAll(root, 'textarea,[contenteditable=true],[role=textbox]'),
  ]);
  const isShown = (field: Element): boolean => isRendered(field) && isVisible(editorBoxOf(field) ?? field);
  return fields.filter((field) => isShown(field) && drawsOnlyPart(field)) as HTMLElement[];
}

export function scrollerOf(editor: Element): Scroller {
  const [box, lines] = [editorBoxOf(editor), isEditorProxy(editor) ? lineListOf(editor) : editor];
  const region = lineageOf(lines ?? editor).find((at) => isScrollRegion(at) && (!box || box.contains(at)));
  return box && !region ? wheelScroller(box, lines ?? box) : nativeScroller(region ?? pageScroller(), false);
}

/** Adds the lines of a view, which begins with some that are there already. */
function merged(lines: string[], view: string[]): string[] {
  let shared = Math.min(lines.length, view.length);
  while (shared > 0 && !view.slice(0, shared).every((line, at) => line === lines[lines.length - shared + at])) shared--;
  return [...lines, ...view.slice(shared)];
}

async function readByScrolling(editor: Element): Promise<string> {
  const [scroller, shown] = [scrollerOf(editor), drawnLinesOf(editor).split('\n')];
  let lines: string[] = [];
  const collect = (): boolean => {
    lines = merged(lines, drawnLinesOf(editor).split('\n'));
    return false;
  };
  const outcome = await sweep(scroller, collect, performance.now() + SWEEP_MS);
  const middle = shown[shown.length >> 1] ?? '';
  await sweep(scroller, () => drawnLinesOf(editor).split('\n').includes(middle), performance.now() + SWEEP_MS);
  return lines.join('\n') + (outcome === 'ended' ? '' : '\n(The editor has more lines, which were not read.)');
}

/** Asking an editor takes the focus and scrolls to its caret, so both are put back. */
async function wholeTextOf(editor: HTMLElement): Promise<string> {
  const focused = focusedElement();
  const scrolled = [...lineageOf(editor)].map((box) => ({ box, top: box.scrollTop, left: box.scrollLeft }));
  editor.focus({ preventScroll: true });
  const content = new FieldEditor(editor).read();
  const text = content.kind === 'code' ? content.text : await readByScrolling(editor);
  if (focused !== editor) editor.blur();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  await afterScroll();
  for (const { box, top, left } of scrolled) box.scrollTo({ top, left, behavior: 'instant' });
  await afterScroll();
  return text;
}

/** While `read` runs, these editors' values are their whole texts. */
export async function withWholeTexts<Value>(editors: HTMLElement[], read: () => Value): Promise<Value> {
  try {
    for (const editor of editors) noteWholeText(editor, await wholeTextOf(editor));
    return read();
  } finally {
    for (const editor of editors) noteWholeText(editor, undefined);
  }
}
