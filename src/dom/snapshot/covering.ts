import type { Box } from '../../page/snapshot';
import { isOpaque, paints } from '../contrast';
import { areaOf, encloses, intersection, overlaps, viewportBox } from '../geometry';
import { labelsOf } from '../labels';
import { isEditable } from '../roles';
import { closest, contains, elementAt, matches, parentOf } from '../tree';
import type { Layer, SnapshotNode } from './nodes';

export interface Uncovered {
  nodes: SnapshotNode[];
  /** What shuts off the page behind it, and how many controls that hides. */
  modal?: { element: Element; hidden: number };
}

const SPOTS = [
  [0.5, 0.5],
  [0.1, 0.15],
  [0.9, 0.85],
] as const;

/** A floating label or a drawn placeholder lies over its field, and passes the click on. */
function belongsToField(hit: Element, field: Element, layer: Layer, box: Box): boolean {
  if (labelsOf(field).some((label) => contains(label, hit))) return true;
  const wrapper = parentOf(parentOf(field) ?? field);
  const styled = isEditable(field) || matches(field, 'input,select');
  return styled && wrapper !== null && contains(wrapper, hit) && areaOf(layer.box) < areaOf(box) * 3;
}

/** The layer that takes every click meant for the node. Hit tests are slow, so only overlapped nodes get them. */
function blockerOf(node: SnapshotNode, box: Box, layers: Layer[]): Layer | undefined {
  const target = node.surface ?? node.element;
  const middle = { left: (box.left + box.right) / 2, top: (box.top + box.bottom) / 2 };
  const centre = { ...middle, right: middle.left, bottom: middle.top };
  const over = layers.filter(
    ({ box, element }) => encloses(box, centre) && !contains(element, target) && !contains(node.element, element),
  );
  if (over.length === 0) return undefined;
  let blocker: Layer | undefined;
  for (const [across, down] of SPOTS) {
    const hit = elementAt(box.left + (box.right - box.left) * across, box.top + (box.bottom - box.top) * down);
    const layer = over.find(({ element }) => contains(element, hit));
    if (
      !hit ||
      contains(target, hit) ||
      (!layer && !blocker) ||
      (layer && belongsToField(hit, node.element, layer, box))
    )
      return undefined;
    blocker ??= layer;
    if (blocker && encloses(blocker.box, box)) break;
  }
  return blocker;
}

/** A large clear box that moves with the page is an accident of layout, and scrolling may get past it. */
function shutsOff({ element, box }: Layer, screen: Box): boolean {
  if (areaOf(intersection(box, screen)) < areaOf(screen) * 0.85) return false;
  const style = getComputedStyle(element);
  return style.position === 'fixed' || paints(style) || matches(element, ':modal');
}

/** Leaves out controls behind a modal and text behind something solid, and marks controls under a bar or a menu. */
export function uncover(nodes: SnapshotNode[], layers: Layer[]): Uncovered {
  if (layers.length === 0) return { nodes };
  const screen = viewportBox();
  const solid = layers.filter(({ element }) => isOpaque(getComputedStyle(element)) && !matches(element, ':modal'));
  let modal: Uncovered['modal'];
  const kept = nodes.filter((node) => {
    if (node.kind === 'dialog' || node.kind === 'note' || !overlaps(node.box, screen)) return true;
    const box = intersection(node.box, screen);
    if (node.kind === 'text')
      return !blockerOf(
        node,
        box,
        solid.filter((layer) => encloses(layer.box, box)),
      );
    const blocker = blockerOf(node, box, layers);
    if (!blocker) return true;
    node.covered = true;
    if (!shutsOff(blocker, screen)) return true;
    modal ??= { element: blocker.element, hidden: 0 };
    modal.hidden++;
    return false;
  });
  if (!modal) return { nodes: kept };
  // The backdrop has no name; the dialog on it has.
  modal.element = kept.findLast(({ kind }) => kind === 'dialog')?.element ?? modal.element;
  const front = modal.element;
  return {
    nodes: kept.filter(
      ({ box, element }) => overlaps(box, screen) || contains(front, element) || closest(element, 'dialog'),
    ),
    modal,
  };
}
