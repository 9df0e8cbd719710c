import type { ElementInfo } from '../../page/element-info';
import { markdownOf } from '../../page/field-content';
import type { FieldText } from '../../page/gesture';
import type { FrameSnapshot } from '../../page/snapshot';
import { drawsOnlyPart } from '../editing/drawn-lines';
import { elementInfoOf } from '../element-info';
import { isCodeBox, isSensitive, markedValueOf } from '../field-values';
import type { FrameState } from '../frame-state';
import { isEditorProxy } from '../hidden-fields';
import { createOwnLayer } from '../highlights';
import { stateOf } from '../input/field-changes';
import { isTextControl } from '../roles';
import { textOf } from '../text-of';

/** The recorder is a script of its own. It reads the page through these, and so as a run does. */
export interface RecorderTools {
  /** The frame's part of the page map. `controls` has each control under itself, and under what is drawn for it. */
  read(): { page: FrameSnapshot; controls: Map<Element, Element> };
  describe(element: Element, index: number): ElementInfo;
  /** Unmasked. */
  textIn(field: Element): FieldText;
  /** Starts to watch for an action's effects. */
  beginAction(element: Element | null): void;
  endAction(): void;
  stateOf: typeof stateOf;
  textOf: typeof textOf;
  isSensitive: typeof isSensitive;
  isCodeBox: typeof isCodeBox;
  drawsOnlyPart: typeof drawsOnlyPart;
  createOwnLayer: typeof createOwnLayer;
  /** Ends all reading and watching in the frame. */
  leave(): void;
}

export function createRecorderTools(
  { snapshotter, registry }: FrameState,
  acting: Pick<RecorderTools, 'beginAction' | 'endAction' | 'leave'>,
): RecorderTools {
  return {
    ...acting,
    read() {
      const page = snapshotter.snapshot({ scope: 'step' });
      const lines = page.lines.filter((line) => line.kind === 'control');
      const first = registry.highestIndex + 1;
      snapshotter.assign(
        lines
          .filter(({ index }) => index < 0)
          .map((line, at): [number, number] => {
            const ticket = line.index;
            line.index = first + at;
            return [ticket, line.index];
          }),
      );
      const elements = lines.flatMap(({ index }) => registry.elementOf(index) ?? []);
      const faces = elements.map((element) => [registry.surfaceOf(element), element] as const);
      return { page, controls: new Map([...faces, ...elements.map((element) => [element, element] as const)]) };
    },
    describe: elementInfoOf,
    textIn(field) {
      if (isTextControl(field) && !isEditorProxy(field)) return { text: field.value };
      const value = markedValueOf(field);
      return { text: value.text, markdown: value.marks.length > 0 ? markdownOf(value) : undefined };
    },
    stateOf,
    textOf,
    isSensitive,
    isCodeBox,
    drawsOnlyPart,
    createOwnLayer,
  };
}
