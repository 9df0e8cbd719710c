import { linesOf, valueIn } from '../../reading';
import { capture, click, ordinal, type Solvers, submit } from '../../solver';

const HUES = { red: 0, orange: 36, yellow: 60, green: 120, blue: 210, purple: 270 };

const select = (text: string, index?: number) => ({ select_text: { text, index } });

/** Not a number for a grey. */
function hueOf(states: string): number {
  const [red, green, blue] = capture(states, /color=#(..)(..)(..)/).map((hex) => Number.parseInt(hex, 16));
  if (red === green && green === blue) return Number.NaN;
  return ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
}

export const selecting: Solvers = {
  *'highlight-text highlight-text-2'(page, task) {
    const paragraphs = linesOf(page).filter((line) => line && line !== task && !line.startsWith('['));
    yield [select(paragraphs[/\d/.test(task) ? ordinal(task) : 0]), submit(page)];
  },
  *'text-editor'(page, task) {
    const [word, kind, look] = capture(task, /(?:the text (\S+)|everything) the (style|color) (\w+)/);
    const [editor] = page.all(/contenteditable/);
    const selection = select(word ?? valueIn(editor), editor.index);
    if (kind === 'style') {
      yield [selection, page.click(new RegExp(`<button.*${look.slice(0, 4)}`)), submit(page)];
      return;
    }
    page = yield [selection, page.click(/picker-label/)];
    const swatch = page.all(/color=#/).find(({ states }) => Math.abs(hueOf(states) - HUES[look]) < 8);
    yield [click(swatch.index), submit(page)];
  },
};
