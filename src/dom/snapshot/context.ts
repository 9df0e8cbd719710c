// What tells apart controls that have the same name, or none.
import { hasWords, truncate } from '../../text';
import { fold } from '../../text/fold';
import { givenNameOf, titleOf } from '../names';
import { slotsOf } from '../reader/tables';
import { isDeclaredControl } from '../roles';
import { readableBlocksOf } from '../text-of';
import { attributeOf, closest, contains, lineageOf, matches, previousOf } from '../tree';
import type { SnapshotNode } from './nodes';

const LIMIT = 40;
const LEVELS = 12;
const SIBLINGS_SEARCHED = 12;
const HEADINGS = 'h1,h2,h3,h4,h5,h6,legend,dt,[role=heading]';

function columnOf(control: Element): string {
  const row = closest(control, 'tr,[role=row]');
  const slot = row && slotsOf(row).find(({ cell }) => cell && contains(cell, control));
  return slot?.column() ?? '';
}

function headingBefore(box: Element): string {
  for (let node = previousOf(box), left = SIBLINGS_SEARCHED; node && left > 0; node = previousOf(node), left--) {
    if (node instanceof Element && matches(node, HEADINGS)) return readableBlocksOf(node, LIMIT).join(' ');
  }
  return '';
}

/** The controls of a snapshot that go by one name. */
class Namesakes {
  /** How many of them each element holds. */
  readonly #counts = new Map<Element, number>();

  constructor(nodes: SnapshotNode[]) {
    for (const { element } of nodes)
      for (const box of lineageOf(element).take(LEVELS)) this.#counts.set(box, (this.#counts.get(box) ?? 0) + 1);
  }

  /** The boxes around a control that hold no other of them, from the control itself outwards. */
  ownBoxesOf(control: Element, levels: number): Element[] {
    const boxes = lineageOf(control).take(levels);
    return [...boxes].filter(
      (box) => this.#counts.get(box) === 1 && box !== document.body && box.parentNode !== document,
    );
  }
}

/** The title of the outermost box that has one, the heading that it follows, or else the first words near the control. */
function contextIn(boxes: Element[], name: string): string {
  const tells = (text: string): boolean => hasWords(text) && !fold(name).includes(fold(text).replace(/[\s:：*]+$/, ''));
  const around = boxes.slice(1);
  const wordsIn = (box: Element): string | undefined => readableBlocksOf(box, 120, isDeclaredControl).find(tells);
  const linkIn = (box: Element): string | undefined =>
    readableBlocksOf(box, 120, (inner) => inner === boxes[0]).find(tells);
  const outermost = boxes.at(-1);
  return (
    around.values().map(titleOf).find(tells) ??
    around.values().map(wordsIn).find(Boolean) ??
    around.values().map(linkIn).find(Boolean) ??
    (outermost ? headingBefore(outermost) : '')
  );
}

/** Gives states to the controls among `nodes` that their names and their rows' lines would leave in doubt. */
export function contextFinder(nodes: SnapshotNode[]): (node: SnapshotNode, name: string) => Record<string, string> {
  const controls = nodes.filter(({ kind }) => kind === 'control');
  const keyOf = ({ element, text }: SnapshotNode): string =>
    `${attributeOf(element, 'type') ?? ''} ${givenNameOf(element, text) || attributeOf(element, 'placeholder') || attributeOf(element, 'title') || attributeOf(element, 'class') || ''}`;
  const groupOf = new Map<Element, SnapshotNode[]>();
  for (const group of Map.groupBy(controls, keyOf).values())
    for (const { element } of group) groupOf.set(element, group);
  const known = new Map<SnapshotNode[], Namesakes | undefined>();
  const namesakesOf = (group: SnapshotNode[]): Namesakes | undefined => {
    // Links to one address are one control, wherever they stand.
    const address = (node: SnapshotNode): string | undefined =>
      /^[^#].*|^#./.exec(attributeOf(node.element, 'href') ?? '')?.[0];
    const same = (): boolean =>
      group.length > 1 && group.every((node) => address(node) && address(node) === address(group[0] ?? node));
    if (!known.has(group)) known.set(group, same() ? undefined : new Namesakes(group));
    return known.get(group);
  };
  return ({ element, inRow, column }, name): Record<string, string> => {
    const group = groupOf.get(element) ?? [];
    if (group.length < 2 && hasWords(name)) return {};
    const boxes = namesakesOf(group)?.ownBoxesOf(element, group.length > 1 ? LEVELS : 3);
    if (!boxes) return {};
    const row = closest(element, 'tr,[role=row]');
    const heading = row && !column && !boxes.includes(row) && group.length > 1 ? columnOf(element) : '';
    if (heading && heading !== name) return { column: heading };
    const context = inRow ? '' : contextIn(boxes, name);
    return context ? { in: truncate(context, LIMIT) } : {};
  };
}
