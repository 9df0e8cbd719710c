import type { FrameCollecting, RowPattern } from '../../page/collecting';
import { failure, ok } from '../../result';
import { childFrameOf, isFrame } from '../frame-links';
import { frameUrl } from '../frame-url';
import { identityOf } from '../identity';
import type { Registry } from '../registry';
import { descendantsOf, isConnected } from '../tree';
import { isVisible } from '../visibility';
import { containersOf } from './containers';
import { readFields } from './field-path';
import { learnFields } from './learn-fields';
import { learnRows } from './learn-rows';
import { extentOf, findNext, nextPatternOf } from './pager';
import { readRows } from './read-rows';
import { placeOfDocument } from './shapes';

export function createCollectingMethods(registry: Registry): FrameCollecting {
  /** Those of the last reading, whose rows need not be searched for a control. */
  let containers: Element[] = [];
  const findList = (pattern: RowPattern): boolean => {
    containers = pattern.place === placeOfDocument() ? containersOf(pattern) : [];
    return containers.length > 0;
  };
  const indexOf = (element: Element, freeIndex: number, isControl: boolean): number => {
    const known = registry.indexOf(element);
    if (known !== undefined) return known;
    const index = Math.max(freeIndex, registry.highestIndex + 1);
    registry.add(index, element, isControl ? identityOf(element) : undefined);
    return index;
  };
  return {
    learnRows,
    learnFields,
    readRows: (pattern, after, freeIndex) =>
      findList(pattern) ? readRows(containers, pattern, after, (list) => indexOf(list, freeIndex, false)) : undefined,
    readExtent: (pattern) => (findList(pattern) ? extentOf(containers) : undefined),
    learnNext(index) {
      const control = registry.resolve(index);
      if (!control.ok) return control;
      return isFrame(control.value)
        ? failure('wrong_target', `[${index}] is a frame; give a control as next`)
        : ok(nextPatternOf(control.value));
    },
    findNext(pattern, presses, freeIndex) {
      const control = pattern.place === placeOfDocument() && findNext(pattern, presses, containers.filter(isConnected));
      return control ? { index: indexOf(control, freeIndex, true) } : undefined;
    },
    readFields({ fields, place }) {
      const values =
        place === placeOfDocument() && document.body ? readFields(fields, [document.body], false) : undefined;
      return values && (values.cells.some(Boolean) || values.unsure > 0) ? { ...values, url: frameUrl() } : undefined;
    },
    childFrames: () =>
      descendantsOf(document.documentElement)
        .filter((element) => isFrame(element))
        .filter((frame) => isVisible(frame))
        .map(childFrameOf)
        .toArray(),
  };
}
