// The modules under test, as the global `dom` of a plain page.
import { createActingMethods } from '../../../src/dom/acting-methods';
import { FrameState } from '../../../src/dom/frame-state';
import { toMarkdown } from '../../../src/dom/markdown';
import { createReadingMethods } from '../../../src/dom/reading-methods';
import { renderLine } from '../../../src/page/render';

export { checkActionable } from '../../../src/dom/actionability/checks';
export { elementInfoOf } from '../../../src/dom/element-info';
export { isEditorProxy } from '../../../src/dom/hidden-fields';
export { nameOf } from '../../../src/dom/names';
export { restlessUntil } from '../../../src/dom/observer';
export { isReadable, isRendered, isVisible } from '../../../src/dom/visibility';
export { passagesAround } from '../../../src/page/passages';

/** What the content script makes for a run, with a few shorthands. */
export function startRun() {
  const state = new FrameState('run');
  const methods = { ...createReadingMethods(state, () => toMarkdown), ...createActingMethods(state, () => {}) };
  const textsOf = (request) => methods.snapshot(request).lines.map(({ text }) => text);
  return {
    ...methods,
    observer: state.observer,
    map: () => textsOf({ scope: 'step' }),
    find: (text: string) => textsOf({ scope: 'page', find: text }),
    /** The lines as the model reads them, without their indexes. */
    rendered: (request = { scope: 'step' }) =>
      methods.snapshot(request).lines.map((line) => renderLine(line).replace(/^( *)\[-?\d+\]</, '$1[]<')),
    extract: async () => (await methods.markdown()).markdown,
    /** Numbers the controls from 1, and returns their lines. */
    controls() {
      const lines = methods.snapshot({ scope: 'step' }).lines.filter((line) => line.kind === 'control');
      methods.assign(lines.map(({ index }, at) => [index, at + 1]));
      return lines;
    },
    stop() {
      methods.stopActing();
      methods.stopReading();
    },
  };
}
