import { DIALOGS, roleOf } from './roles';
import { attributeOf, matches, parentOf, tagOf } from './tree';
import { isRendered } from './visibility';

const OPENER = [
  'summary',
  '[aria-expanded]',
  '[aria-haspopup]:not([aria-haspopup=false])',
  '[popovertarget]:not([popovertargetaction=hide])',
  '[commandfor]:is([command^=show],[command^=toggle])',
].join();
const TOGGLES = ['data-toggle', 'data-bs-toggle', 'data-mdb-toggle'];
const TOGGLED = /^(?:modal|dropdown|collapse|offcanvas|popover|tab|pill|list)$/;
const TARGETS =
  'aria-controls popovertarget commandfor data-target data-bs-target data-modal data-modal-target data-panel'.split(
    ' ',
  );
const TAB = /(?:^|\s|__)tab(?:-?(?:link|item|button|btn))?s?(?:\s|$)/i;
const TABS = /(?:^|[\s_-])tab(?:s|-?list|-?bar)(?:\s|$)/i;
const LONGEST_STRIP = 12;

function targetOf(control: Element): Element | undefined {
  const anchor = matches(control, 'a[href^="#"]:not([onclick])') ? ['href'] : [];
  const id = [...TARGETS, ...anchor].map((name) => attributeOf(control, name)).find(Boolean);
  const root = control.getRootNode() as Document | ShadowRoot;
  return (id && root.getElementById(id.replace(/^#|\s.*/g, ''))) || undefined;
}

/** The buttons of a box that holds nothing else, each perhaps in a list item of its own. */
function stripOf(control: Element): { box: Element; buttons: Element[] } | undefined {
  const parent = parentOf(control);
  const box = parent && tagOf(parent) === 'li' ? parentOf(parent) : parent;
  if (!box || tagOf(box) === 'form' || box.childElementCount < 2 || box.childElementCount > LONGEST_STRIP)
    return undefined;
  const buttons = [...box.children].map((item) =>
    tagOf(item) === 'li' && item.childElementCount === 1 ? (item.firstElementChild ?? item) : item,
  );
  const areAlike = buttons.every((each) => tagOf(each) === tagOf(control) && !matches(each, '[role^=menuitem]'));
  return areAlike ? { box, buttons } : undefined;
}

export function isInStrip(control: Element): boolean {
  return roleOf(control) === 'button' && stripOf(control) !== undefined;
}

function isTab(control: Element): boolean {
  const strip = /^(?:button|link|)$/.test(roleOf(control)) ? stripOf(control) : undefined;
  if (!strip) return roleOf(control) === 'tab';
  return (
    TAB.test(attributeOf(control, 'class') ?? '') ||
    TABS.test(attributeOf(strip.box, 'class') ?? '') ||
    matches(control, '[data-tab],[aria-selected]') ||
    strip.buttons.some((each) => matches(each, '[aria-current]:not([aria-current=false])'))
  );
}

/** Whether the markup says that the control is a tab, or opens a menu, a panel or a dialog. */
export function reveals(control: Element): boolean {
  const target = targetOf(control);
  // A dialog's own button names it in order to close it, after doing its work.
  if (target?.contains(control)) return false;
  if (matches(control, OPENER) || isTab(control)) return true;
  if (TOGGLES.some((name) => TOGGLED.test(attributeOf(control, name) ?? ''))) return true;
  // A button also "controls" the list that it deletes from, and may name a row as its target.
  if (!target) return matches(control, '[aria-controls]');
  if (roleOf(control) === 'link' || matches(target, `${DIALOGS},[role=tabpanel],[role=menu]`)) return true;
  return !isRendered(target) && !matches(target, 'form,input,[aria-live],[role=status],[role=alert]');
}
