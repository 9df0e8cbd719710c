// Puts the states and looks of a row, cell or widget on the lines that were found in it.
import { hasWords, quote } from '../../text';
import { titleOf } from '../names';
import { compositeRoleOf, type States, spellStates } from '../reader/aria-states';
import { isTableRow } from '../reader/tables';
import { nodeOf, type SnapshotNode } from './nodes';
import type { Scope } from './scope';

/** `nodes` are those of the element, and come back with the states on them. */
export function withStates(scope: Scope, nodes: SnapshotNode[], states: States): SnapshotNode[] {
  const { element, display } = scope;
  const spelt = spellStates(states);
  const own = nodes.find((node) => node.element === element && node.kind === 'control');
  const composite = !own && compositeRoleOf(element);
  if (composite) {
    const title = titleOf(element);
    return [
      { ...nodeOf('note', scope), text: `The ${composite}${title && ` ${quote(title, 60)}`}: ${spelt}` },
      ...nodes,
    ];
  }
  const isRow = !own && isTableRow(element, display);
  const control = nodes.find(({ kind }) => kind === 'control');
  const first = nodes.find(({ kind, text }) => kind === 'control' || (kind === 'text' && hasWords(text)));
  const carrier = own ?? (isRow || states.looks === undefined ? control : undefined) ?? first ?? nodes[0];
  if (carrier?.kind === 'control') carrier.states = { ...(isRow ? { row: spelt } : states), ...carrier.states };
  // After a row's last cell, so that it stands under no column.
  else if (carrier?.kind === 'text') carrier.text += `${isRow ? ' |' : ''} (${spelt})`;
  else return [{ ...nodeOf('text', scope), text: `(${spelt})` }, ...nodes];
  return nodes;
}
