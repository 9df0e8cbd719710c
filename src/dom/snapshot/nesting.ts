// One index for each thing that a person would call one control, however many layers of markup it has.

import { collapseSpaces, hasWords } from '../../text';
import { areaOf, intersection, viewportBox } from '../geometry';
import { fieldBehind } from '../hidden-fields';
import { ariaStatesOf } from '../reader/aria-states';
import { isField } from '../roles';
import { duplicatesOf, ROW_HEIGHT_LIMIT, ROWS } from '../rows';
import { matches, rectOf, tagOf } from '../tree';
import { indent, SHOWN_NAME_LIMIT, type SnapshotNode } from './nodes';

const LEAD_LIMIT = 60;
const CROSS_AREA = 900;

function wordsOf(nodes: SnapshotNode[]): string {
  const parts = nodes.map(({ text, cell, column: named, columnInName }, at) => {
    const column = named ?? columnInName;
    const border = at > 0 && cell === 'starts' ? '| ' : '';
    return `${border}${column ? `(${column}) ` : ''}${text}`;
  });
  return collapseSpaces(parts.join(' '));
}

function isRow(element: Element): boolean {
  if (rectOf(element).height > ROW_HEIGHT_LIMIT) return false;
  return matches(element, ROWS) || (matches(element, '[class]') && duplicatesOf(element, 1).length > 0);
}

/** `outer` takes the text inside it as its name; the controls inside follow it. */
function absorb(outer: SnapshotNode, inner: SnapshotNode[]): SnapshotNode[] {
  const texts = inner.filter(({ kind }) => kind === 'text');
  const others = inner.filter(({ kind }) => kind !== 'text');
  outer.text = wordsOf(texts);
  if (others[0] && !hasWords(outer.text)) outer.text = `${outer.text} ${others[0].text}`;
  if (texts.length > 0) for (const node of others) node.inRow = true;
  // Its centre may belong to one of the others.
  if (others.length > 0) outer.surface ??= texts[0]?.element;
  if (outer.text.length <= SHOWN_NAME_LIMIT) return [outer, ...indent(others)];
  outer.text = `${outer.text.slice(0, LEAD_LIMIT).toWellFormed()}…`;
  return [outer, ...indent(inner)];
}

function dissolve(outer: SnapshotNode, part: SnapshotNode): void {
  if (part.signal === 'listener' || part.signal === 'declared') outer.surface ??= part.surface ?? part.element;
  outer.states = { ...ariaStatesOf(part.element), ...part.states, ...outer.states };
  part.kind = 'text';
}

function nestInDeclared(outer: SnapshotNode, inner: SnapshotNode[], controls: SnapshotNode[]): SnapshotNode[] {
  const ownText = inner.some(({ kind, text }) => kind === 'text' && text.trim() !== '');
  const [only] = controls.length === 1 ? controls : [];
  if (only?.signal === 'declared' && isField(only.element) && (!ownText || isField(outer.element))) {
    if (getComputedStyle(only.element).pointerEvents === 'none') only.surface = outer.element;
    return inner;
  }
  // A real button that does not fill its wrapper with a role is the thing to press.
  const buttons = controls.filter(
    ({ element, box }) =>
      matches(element, 'button,input') && areaOf(intersection(box, outer.box)) < areaOf(outer.box) * 0.9,
  );
  if (buttons.length === 1 && !ownText && tagOf(outer.element) !== 'a') return inner;
  const whole = /^(a|button|summary|input)$/.test(tagOf(outer.element));
  for (const part of controls) {
    // The cross on a tab is a control of its own; the icon in a button is not.
    const apart = part.signal === 'declared' || (part.signal === 'listener' && !whole && part.text.length < 2);
    if (!apart || (only && !ownText)) dissolve(outer, part);
  }
  return absorb(outer, inner);
}

function nestInUndeclared(
  outer: SnapshotNode,
  inner: SnapshotNode[],
  controls: SnapshotNode[],
  pointer: boolean,
): SnapshotNode[] {
  const [first] = controls;
  const large = areaOf(rectOf(outer.element)) > areaOf(viewportBox()) / 2 && rectOf(outer.element).height > 300;
  const isCanvas =
    !first &&
    wordsOf(inner).length < LEAD_LIMIT * 2 &&
    (outer.signal === 'listener' || tagOf(outer.element) === 'canvas') &&
    inner.length < 3;
  if ((large && !isCanvas) || inner.some(({ kind }) => kind !== 'text' && kind !== 'control')) return inner;
  if (!first) return outer.signal === 'hint' && wordsOf(inner).length > SHOWN_NAME_LIMIT ? inner : absorb(outer, inner);
  const ownText = inner.some(({ kind, text }) => kind === 'text' && hasWords(text));
  if (!ownText || outer.signal === 'hint') return inner;
  if (outer.signal === 'cursor' && controls.length === 1 && first.signal !== 'declared') {
    dissolve(outer, first);
    return absorb(outer, inner);
  }
  if (matches(outer.element, 'tr,[role=row],[onclick]') && rectOf(outer.element).height < 150)
    return absorb(outer, inner);
  // A listener around other controls is mostly there for their sake.
  const wrapsField = controls.length === 1 && isField(first.element);
  return (pointer && !wrapsField) || (isRow(outer.element) && (pointer || !wrapsField)) ? absorb(outer, inner) : inner;
}

/** A widget's box and its unseen field are one control, which is named by the field and clicked on the box. */
function mergeWithField(
  outer: SnapshotNode,
  inner: SnapshotNode[],
  controls: SnapshotNode[],
): SnapshotNode[] | undefined {
  const field = fieldBehind(outer.element);
  if (!field || controls.some(({ element, signal }) => signal === 'declared' && element !== field)) return undefined;
  // Words in the box are a dropdown's choice. Beside anything else they are a row's own, and so is the click.
  const own = controls.find(({ element }) => element === field);
  const isDropdown = matches(field, '[role=combobox]');
  const isChoice = isDropdown && !(own && areaOf(own.box) * 3 < areaOf(outer.box));
  if (wordsOf(inner) !== '' && !isChoice && outer.signal !== 'hint') return undefined;
  const merged: SnapshotNode = { ...outer, element: field, surface: outer.element, signal: 'declared' };
  // The cross that removes a chosen item stays a control of its own.
  const crosses = controls.filter(
    ({ element, signal, box }) => isDropdown && element !== field && signal === 'listener' && areaOf(box) < CROSS_AREA,
  );
  merged.text = wordsOf(inner.filter((node) => !crosses.includes(node)));
  return [merged, ...crosses.map((cross) => ({ ...cross, depth: 1 }))];
}

/** The nodes for a control and what was found inside it. */
export function nest(outer: SnapshotNode, inner: SnapshotNode[], pointer: boolean): SnapshotNode[] {
  const controls = inner.filter(({ kind }) => kind === 'control');
  if (outer.signal === 'declared') return nestInDeclared(outer, inner, controls);
  return mergeWithField(outer, inner, controls) ?? nestInUndeclared(outer, inner, controls, pointer);
}

/** A row's later lines hang under its first, so that each "Edit" is seen to belong to one row. */
export function hangRow(element: Element, nodes: SnapshotNode[], from: number): void {
  const count = nodes.length - from;
  if (count < 2 || count > 30) return;
  const lines = nodes.slice(from);
  const level = lines.filter(({ depth }) => depth === 0);
  if (level.length < 2 || !lines.some(({ kind }) => kind === 'control')) return;
  if (level[0]?.kind === 'control' && matches(level[0].element, '[type=radio]') && tagOf(element) !== 'tr') return;
  if (matches(element, ROWS) || (tagOf(element) !== 'p' && lines.some(({ kind }) => kind === 'text'))) {
    if (!/^(td|th)$/.test(tagOf(element)) && isRow(element))
      for (const line of [lines[0], ...indent(lines.slice(1))]) if (line) line.inRow = true;
  }
}
