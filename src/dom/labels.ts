import { perTask } from './per-task';
import { attributeOf, closest, rootOf, tagOf } from './tree';

const LABELABLE = /^(input|select|textarea|button)$|-/;

// `input.labels` searches the whole document for each field, so the labels are listed once.
const labelsIn = perTask((root: Document | ShadowRoot) =>
  Map.groupBy(root.querySelectorAll<HTMLLabelElement>('label[for]'), (label) => label.htmlFor),
);

export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!LABELABLE.test(tagOf(element))) return [];
  const id = attributeOf(element, 'id');
  const pointing = (id && labelsIn(rootOf(element)).get(id)) || [];
  const around = closest(element, 'label') as HTMLLabelElement | undefined;
  return around?.control === element && !pointing.includes(around) ? [...pointing, around] : pointing;
}

/** The elements that an attribute such as `aria-labelledby` names by id. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = attributeOf(element, attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => rootOf(element).getElementById(id) ?? []);
}

/** The element itself, or for a label, the control that it labels. */
export function controlOf(element: Element): Element | null {
  return element instanceof HTMLLabelElement ? element.control : element;
}
