// What pressing a control does, going by its markup alone. This holds in any language.
import type { ElementInfo } from '../../page/element-info';
import { destinationOf } from '../../page/element-kind';
import { withoutFragment } from '../../url';
import { carriesToken, openingRisk } from './address';

export type Structure = 'writes' | 'shows' | 'unknown';

const SHOWING_ROLES = ['tab', 'combobox', 'listbox', 'slider', 'treeitem', 'columnheader', 'searchbox', 'textbox'];

/** Whether it submits a `<form>`. Without one, `form.submits` is only a guess from the layout. */
export function submitsForm({ form, behaviour }: ElementInfo): boolean {
  return Boolean(form?.action && (form.submits || behaviour?.submits));
}

/** The method of the write that it declares, or that its form does. */
export function methodOf(target: ElementInfo): string | undefined {
  const { form, behaviour } = target;
  if (behaviour?.method || !submitsForm(target)) return behaviour?.method;
  return behaviour?.form?.method ?? (form?.method === 'post' ? 'post' : undefined);
}

/** Where a link leads, unless it is dressed as a button or a script does its work. */
function linkedPageOf(target: ElementInfo): string | undefined {
  const { role, attributes, frameUrl } = target;
  const href = destinationOf(target);
  if (!href || role === 'button' || /return\s+(?:false|!1)|preventDefault/.test(attributes.onclick ?? ''))
    return undefined;
  // `href=""` and `href="#delete"` are for a script. `#/inbox` is a page.
  return withoutFragment(href) === withoutFragment(frameUrl) && !/#.*\//.test(href) ? undefined : href;
}

/** A link within the page loads nothing, whatever the page's own address holds. */
function loadedBy(target: ElementInfo): string {
  const href = destinationOf(target) ?? '';
  return /#[^/]*$/.test(href) && withoutFragment(href) === withoutFragment(target.frameUrl) ? '' : href;
}

export function structureOf(target: ElementInfo): Structure {
  const { role, behaviour, form } = target;
  const sendsToken = submitsForm(target) && form?.method !== 'dialog' && behaviour?.form?.hasToken;
  // A handler may post to count a click on a link, or to load what a tab shows.
  const mayOnlyLoad = behaviour?.inHandler && behaviour.method === 'post' && !submitsForm(target);
  const writes = methodOf(target) && !(mayOnlyLoad && (behaviour.reveals || linkedPageOf(target)));
  if (writes || sendsToken || openingRisk(loadedBy(target))) return 'writes';
  if (behaviour?.reveals || SHOWING_ROLES.includes(role)) return 'shows';
  if (carriesToken(behaviour?.url ?? '')) return 'writes';
  return linkedPageOf(target) ? 'shows' : 'unknown';
}
