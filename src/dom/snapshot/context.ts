// What tells apart controls that have the same tag and name, or no name.
import { hasWords, truncate } from '../../text';
import { fold } from '../../text/fold';
import { controlOf } from '../labels';
import { givenNameOf, nameOf, titleOf } from '../names';
import { perTask } from '../per-task';
import { slotsOf } from '../reader/tables';
import { isDeclaredControl, isEditable, isField, roleOf } from '../roles';
import { duplicatesOf, TABLE_ROWS } from '../rows';
import { seenBlocksOf, seenTextOf } from '../text-of';
import { attributeOf, closest, contains, lineageOf, matches, previousOf, queryAll, rectOf, tagOf } from '../tree';
import type { SnapshotNode } from './nodes';

const LIMIT = 40;
const LINE_HEIGHT = 80;
const LEVELS = 12;
const SIBLINGS_SEARCHED = 12;
const HEADINGS = 'h1,h2,h3,h4,h5,h6,legend,dt,[role=heading]';

function columnOf(control: Element): string {
  const row = closest(control, TABLE_ROWS);
  const slot = row && slotsOf(row).find(({ cell }) => cell && contains(cell, control));
  return slot?.column() ?? '';
}

/** The heading that a box follows, or a few words just before it. */
function captionBefore(box: Element): string {
  let isNext = true;
  for (let node = previousOf(box), left = SIBLINGS_SEARCHED; node && left > 0; node = previousOf(node), left--) {
    if (!(node instanceof Element)) continue;
    const isPlain = isNext && !isDeclaredControl(node) && queryAll(node, 'a,button,input,select').length === 0;
    const text = isPlain || matches(node, HEADINGS) ? seenTextOf(node, LIMIT * 2) : '';
    if (matches(node, HEADINGS) || (text !== '' && text.length <= LIMIT)) return text;
    isNext = false;
  }
  return '';
}

/** The first heading in a column of the page says nothing of what stands far below it. */
function isSection(box: Element): boolean {
  return (
    matches(box, 'fieldset,section,article,form,dialog,[aria-label],[aria-labelledby]') ||
    duplicatesOf(box, 1).length > 0
  );
}

/** The title of a box around the control, the first words of its card or of its line, or the caption that it follows. */
function contextIn([control, ...around]: Element[], name: string): string {
  const tells = (text: string): boolean => hasWords(text) && !fold(name).includes(fold(text).replace(/[\s:：*]+$/, ''));
  const isOwn = (inner: Element): boolean =>
    inner === control || (matches(inner, 'label') && controlOf(inner) === control);
  const wordsIn = (box: Element): string | undefined => {
    const isCard = duplicatesOf(box, 1).length > 0;
    if (!isCard && (name !== '' || rectOf(box).height > LINE_HEIGHT)) return undefined;
    const isOther = (inner: Element): boolean => isDeclaredControl(inner) && !(isCard && matches(inner, 'a'));
    return seenBlocksOf(box, 120, (inner) => isOwn(inner) || isOther(inner)).find(tells);
  };
  const outermost = around.at(-1) ?? control;
  const found =
    around.values().filter(isSection).map(titleOf).find(tells) ?? around.values().map(wordsIn).find(Boolean);
  return found ?? [outermost ? captionBefore(outermost) : ''].find(tells) ?? '';
}

function nameInMap({ element, text }: SnapshotNode): string {
  return nameOf(element, givenNameOf(element, isField(element) ? '' : text));
}

/** Links to one address are one control, wherever they stand. */
function leadToOnePlace(nodes: SnapshotNode[]): boolean {
  const addresses = new Set(nodes.map(({ element }) => attributeOf(element, 'href') ?? ''));
  return nodes.length > 1 && addresses.size === 1 && !/^(#!?$|$|javascript:)/.test([...addresses].join());
}

/** How many of the nodes each element holds. */
function countsOf(nodes: SnapshotNode[]): Map<Element, number> {
  const counts = new Map<Element, number>();
  for (const { element } of leadToOnePlace(nodes) ? [] : nodes)
    for (const box of lineageOf(element).take(LEVELS)) counts.set(box, (counts.get(box) ?? 0) + 1);
  return counts;
}

/** Gives states to the controls among `nodes` that their names and their rows' lines would leave in doubt. */
export function contextFinder(nodes: SnapshotNode[]): (node: SnapshotNode, name: string) => Record<string, string> {
  let byName: Map<string, SnapshotNode[]> | undefined;
  const countsIn = perTask(countsOf);
  return ({ element, inRow, column }, name): Record<string, string> => {
    byName ??= Map.groupBy(
      nodes.filter(({ kind }) => kind === 'control'),
      (node) => `${tagOf(node.element)} ${nameInMap(node)}`,
    );
    const namesakes = byName.get(`${tagOf(element)} ${name}`) ?? [];
    // A dropdown with no name still shows its choice.
    const isKnown = name === '' ? roleOf(element) === 'combobox' : namesakes.length < 2;
    const row = isKnown ? undefined : closest(element, TABLE_ROWS);
    // An editor's block is known by its text, and a heading does not belong to the one before it.
    const isBlock = isEditable(element) && matches(element, 'p,li,h1,h2,h3,h4,h5,h6') && hasWords(element.textContent);
    if (isKnown || isBlock || (inRow && !row)) return {};
    const counts = countsIn(namesakes);
    const heading = row && !column && (counts.get(row) ?? 0) > 1 ? columnOf(element) : '';
    if (heading && heading !== name) return { column: heading };
    const isOwnBox = (box: Element): boolean => counts.get(box) === 1 && !matches(box, 'body,html');
    const boxes = lineageOf(element)
      .take(namesakes.length > 1 ? LEVELS : 3)
      .filter(isOwnBox);
    const context = inRow ? '' : contextIn([...boxes], name);
    return context ? { in: truncate(context, LIMIT) } : {};
  };
}
