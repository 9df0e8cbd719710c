import { toBase64 } from '../base64';
import type { Point } from '../page/browser';
import type { Description, FrameReading } from '../page/frame-reading';
import { failure, ok, type Result } from '../result';
import { createCollectingMethods } from './collecting/methods';
import { partlyDrawnEditors, withWholeTexts } from './editing/whole-texts';
import { elementInfoOf } from './element-info';
import type { FormCache } from './form-info';
import { childFrameOf, isFrame, knownFrames, pointInFrame, postFrameKeys, receivedFrameKey } from './frame-links';
import type { FrameState } from './frame-state';
import { frameUrl } from './frame-url';
import { showIndexes, showSpotlight } from './highlights';
import { overflowsVertically } from './overflow';
import { readableCopy } from './readable-copy';
import type { Registry } from './registry';
import { isDeclaredControl } from './roles';
import { closest, elementAt, focusedElement, lineageOf } from './tree';
import { isVisible } from './visibility';

/** What a click on the element would work. */
function activatedBy(hit: Element, registry: Registry): Element {
  const control = lineageOf(hit).find(
    (box) => isDeclaredControl(box) || (box instanceof HTMLLabelElement && box.control),
  );
  const labelled = control instanceof HTMLLabelElement ? control.control : control;
  return (
    labelled ??
    lineageOf(hit)
      .take(4)
      .find((box) => registry.indexOf(box) !== undefined && !overflowsVertically(box)) ??
    hit
  );
}

function describeOne(element: Element, index: number, { submissions }: FrameState): Result<Description> {
  return ok({ facts: { ...elementInfoOf(element, index), ...submissions.read(element) } });
}

function describeUnindexed(target: Point | 'focused', state: FrameState): Result<Description> {
  const { registry } = state;
  const found = target === 'focused' ? (focusedElement() ?? document.documentElement) : elementAt(target.x, target.y);
  if (!found) return failure('invalid', 'That point is outside the page; use coordinates within the screenshot');
  if (target === 'focused') state.judgedFocus = found;
  if (!isFrame(found)) {
    const element = target === 'focused' ? found : activatedBy(found, registry);
    return describeOne(element, registry.indexOf(element) ?? -1, state);
  }
  return ok({ frame: childFrameOf(found), target: target === 'focused' ? target : pointInFrame(found, target) });
}

/** Only its own site can fetch a `blob:` address, so such a document is handed over whole. */
async function fetchableUrl(): Promise<string> {
  const response = location.protocol === 'blob:' && (await fetch(location.href).catch(() => undefined));
  if (!response) return location.href;
  return `data:application/pdf;base64,${toBase64(new Uint8Array(await response.arrayBuffer()))}`;
}

/** The Markdown converter is injected on demand, so `markdownConverter` returns it once it is there. */
export function createReadingMethods(
  state: FrameState,
  markdownConverter: () => ((root: HTMLElement) => string) | undefined,
): FrameReading {
  const { registry, snapshotter, observer } = state;
  const faceAt = (index: number): Element | undefined => {
    const element = registry.elementOf(index);
    const surface = element && registry.surfaceOf(element);
    return !element || surface === element || surface instanceof HTMLLabelElement || !isVisible(element)
      ? surface
      : element;
  };
  return {
    ...createCollectingMethods(registry),
    snapshot(request) {
      const editors = request.find === undefined ? [] : partlyDrawnEditors(observer);
      return editors.length > 0
        ? withWholeTexts(editors, () => snapshotter.snapshot(request))
        : snapshotter.snapshot(request);
    },
    assign(indexes, highlighted) {
      snapshotter.assign(indexes);
      if (!highlighted) return;
      showIndexes(
        highlighted.flatMap((index): [number, Element][] => {
          const face = faceAt(index);
          return face ? [[index, face]] : [];
        }),
      );
    },
    describe(target) {
      if (typeof target !== 'number') return describeUnindexed(target, state);
      const element = registry.resolve(target);
      if (!element.ok) return element;
      // A clickable part of a link or button works that too.
      const outer = isDeclaredControl(element.value) ? undefined : closest(element.value, 'a[href],button');
      return describeOne(outer ?? element.value, target, state);
    },
    describeAll(indexes) {
      const forms: FormCache = new Map();
      return indexes.flatMap((index) => {
        const element = registry.elementOf(index);
        return element ? [elementInfoOf(element, index, forms)] : [];
      });
    },
    awaitNewContent: async (ms) => snapshotter.staleness?.awaitNewContent(ms),
    stopAwaiting: () => snapshotter.staleness?.stopAwaiting(),
    async markdown() {
      if (document.contentType === 'application/pdf') return { url: frameUrl(), pdfUrl: await fetchableUrl() };
      const convert = markdownConverter();
      if (!convert) return undefined;
      const { copy, frames } = await withWholeTexts(partlyDrawnEditors(observer), readableCopy);
      return { url: frameUrl(), markdown: convert(copy), frames };
    },
    spotlight(index) {
      const face = index !== null && registry.resolve(index).ok ? faceAt(index) : undefined;
      showSpotlight(face);
      return face !== undefined;
    },
    stopReading() {
      snapshotter.stop();
      showIndexes([]);
      showSpotlight(undefined);
    },
    lookFor: (index) => ({ held: registry.has(index), frames: knownFrames() }),
    postFrameKeys,
    receivedFrameKey,
  };
}
