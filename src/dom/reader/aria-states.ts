// The ARIA states and values of any element, be it a control or a row, cell or widget around one.
import type { ControlLine } from '../../page/snapshot';
import { truncate } from '../../text';
import { explicitRoleOf, isField } from '../roles';
import { TABLE_ROWS } from '../rows';
import { attributeOf, closest, focusedElement, matches, parentOf, queryAll } from '../tree';

export type States = ControlLine['states'];

const FLAGS = /^(selected|current|required|readonly|disabled|invalid|busy|multiselectable|grabbed)$/;
const STATEFUL =
  'selected current required readonly disabled invalid busy multiselectable expanded checked pressed sort level rowcount colcount setsize'
    .split(' ')
    .map((name) => `[aria-${name}]`)
    .join();
const ITEMS = /^(option|treeitem|row|gridcell|tab|radio|menuitem\w*)$/;
const COMPOSITES =
  /^(grid|treegrid|table|listbox|tree|radiogroup|group|feed|tablist|menu|menubar|toolbar|list|region)$/;

/** The item that the arrow keys are at, in a widget that keeps the focus to itself. */
function isActiveItem(element: Element): boolean {
  const id = attributeOf(element, 'id');
  const owners = id ? [focusedElement(), closest(element, '[aria-activedescendant]')] : [];
  return owners.some((owner) => owner && attributeOf(owner, 'aria-activedescendant') === id);
}

/** A set's size is news only if the page has not drawn all of it. */
function positionOf(item: Element, role: string, position: string): string | undefined {
  const size = Number(attributeOf(item, 'aria-setsize'));
  if (role === 'radio') return position;
  return size < 0 || size > (parentOf(item)?.childElementCount ?? 0)
    ? `${position} of ${size < 0 ? 'many' : size}`
    : undefined;
}

function stateOf(element: Element, role: string, name: string, value: string): States | undefined {
  if (name === 'expanded') return value === 'undefined' ? undefined : { [value === 'true' ? name : 'collapsed']: true };
  if (/^(false|none|undefined|)$/.test(value)) return undefined;
  if (name === 'checked' || name === 'pressed') return { [name]: value === 'mixed' ? value : true };
  if (FLAGS.test(name)) return { [name]: true };
  if (name === 'sort' || (name === 'level' && role !== 'heading' && role !== '' && value !== '1'))
    return { [name]: truncate(value, 12) };
  if (name === 'haspopup' && attributeOf(element, 'aria-expanded') === null && !isField(element))
    return { haspopup: true };
  if (name === 'orientation' && value === 'vertical' && /^(slider|separator)$/.test(role)) return { vertical: true };
  const position = name === 'posinset' && positionOf(element, role, value);
  if (position) return { position };
  if (name === 'rowcount' && Number(value) !== queryAll(element, TABLE_ROWS).length)
    return { rows: Number(value) < 0 ? 'unknown' : truncate(value, 12) };
  // Fields and gauges give their values themselves.
  if (!/^(separator|scrollbar)$/.test(role)) return undefined;
  if (name === 'valuenow') return { value: truncate(attributeOf(element, 'aria-valuetext') ?? value, 60) };
  return name === 'valuemin' || name === 'valuemax' ? { [name.slice(5)]: truncate(value, 30) } : undefined;
}

export function ariaStatesOf(element: Element): States {
  const role = explicitRoleOf(element) || (matches(element, 'tr') ? 'row' : '');
  const states: States = {};
  for (const attribute of Element.prototype.getAttributeNames.call(element)) {
    if (attribute.startsWith('aria-'))
      Object.assign(states, stateOf(element, role, attribute.slice(5), attributeOf(element, attribute) ?? ''));
  }
  if (ITEMS.test(role) && !states.selected && !states.checked && isActiveItem(element)) states.active = true;
  return states;
}

/** A quick test, for a reader that meets every element. */
export function mayHaveStates(element: Element): boolean {
  return matches(element, `${STATEFUL},[role=row][id],[role=gridcell][id],[role=option][id]`);
}

/** A widget made of items, whose states are its own and not those of its first item. */
export function compositeRoleOf(element: Element): string | undefined {
  const role = explicitRoleOf(element) || (matches(element, 'table') ? 'table' : '');
  return COMPOSITES.test(role) ? role : undefined;
}

/** For where there is no element line to hold them: `selected, level 2`. */
export function spellStates(states: States): string {
  const spelt = Object.entries(states).map(([name, value]) =>
    value === true ? name : name === 'looks' ? value : `${name}=${value}`,
  );
  return spelt.join(', ');
}
