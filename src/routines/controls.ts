import type { ActionCall } from '../actions/call';
import type { ElementInfo } from '../page/element-info';
import { assessRisk, type RiskKind } from '../policy/risk';
import type { Locator } from './routine';

/** An action with the controls that it works on. */
export interface Deed {
  call: ActionCall;
  target?: ElementInfo;
  onto?: ElementInfo;
}

export function kindOf({ tag, role, editable, checked }: ElementInfo): Locator['kind'] {
  if (editable) return 'text';
  if (tag === 'select' || role === 'combobox' || role === 'listbox') return 'choice';
  return checked === undefined ? 'press' : 'toggle';
}

/** A control with no words of its own is named after its id or classes, which a redesign changes. */
export function isNamedByMarkup({ name, attributes: { id = '', class: classes = '' } }: ElementInfo): boolean {
  const marks = `${id} ${classes}`;
  return name
    .replace(/…$/, '')
    .split(' ')
    .every((word) => marks.includes(word));
}

export function isInLogin({ attributes, form }: ElementInfo): boolean {
  return attributes.type === 'password' || (form?.fields.some(({ type }) => type === 'password') ?? false);
}

/** Where a link leads, if it is one that only loads a page. */
export function destinationOf({ attributes: { href = '' } }: ElementInfo): string | undefined {
  return /^https?:/.test(href) && !/#!?$/.test(href) ? href : undefined;
}

export function hintOf(control: ElementInfo): string {
  const address = URL.parse(destinationOf(control) ?? '');
  return address ? address.pathname + address.search + address.hash : (control.attributes.name ?? '');
}

export function riskOf({ call: { name, params }, target, onto }: Deed): RiskKind | undefined {
  if (name === 'click_element' || name === 'click_at') return assessRisk({ kind: 'click', target });
  if (name === 'send_keys') return assessRisk({ kind: 'keys', keys: String(params.keys), target });
  if (name === 'go_to_url' || name === 'open_tab') return assessRisk({ kind: 'navigate', url: String(params.url) });
  if (!target) return undefined;
  if (name === 'select_dropdown_option') return assessRisk({ kind: 'select', target, option: String(params.text) });
  if (name === 'upload_file') return assessRisk({ kind: 'upload', target, fileName: String(params.name) });
  return name === 'drag_drop' ? assessRisk({ kind: 'drag', target, onto }) : undefined;
}

function isSearch({ role, attributes, context, form }: ElementInfo): boolean {
  return (
    role === 'searchbox' ||
    attributes.type === 'search' ||
    context.landmark === 'search' ||
    /^(search|搜索)/i.test(form?.submitName ?? '')
  );
}

/** Whether doing it twice comes to the same as doing it once. */
export function isRepeatable(deed: Deed): boolean {
  const { call, target } = deed;
  if (riskOf(deed)) return false;
  if (call.name === 'click_element' && target)
    return kindOf(target) !== 'press' || destinationOf(target) !== undefined || isSearch(target);
  if (call.name === 'send_keys') return target !== undefined && isSearch(target);
  return !['click_element', 'click_at', 'drag_drop', 'handle_dialog', 'go_back', 'close_tab'].includes(call.name);
}

/** Whether the control itself shows that the action hands something to the site. */
export function plainlyCommits(deed: Deed): boolean {
  const { call, target } = deed;
  if (call.name === 'handle_dialog') return call.params.accept === true;
  if (riskOf(deed)) return true;
  if (!target || isRepeatable(deed) || isInLogin(target)) return false;
  return call.name === 'send_keys' ? /enter/i.test(String(call.params.keys)) : target.form?.submits === true;
}
