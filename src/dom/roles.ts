import { attributeOf, closest, matches, tagOf } from './tree';

const TAG_ROLES = new Map(
  Object.entries({
    button: 'button',
    summary: 'button',
    textarea: 'textbox',
    option: 'option',
    dialog: 'dialog',
    nav: 'navigation',
    main: 'main',
    aside: 'complementary',
    header: 'banner',
    footer: 'contentinfo',
    search: 'search',
  }),
);

const INPUT_ROLES: Record<string, string> = {
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  file: 'button',
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
};

export function explicitRoleOf(element: Element): string {
  const role = attributeOf(element, 'role')?.trim().split(' ')[0]?.toLowerCase() ?? '';
  return role === 'presentation' || role === 'none' ? '' : role;
}

/** The explicit or implicit ARIA role, for the roles that matter to an agent. */
export function roleOf(element: Element): string {
  const explicit = explicitRoleOf(element);
  if (explicit) return explicit;
  if (element instanceof HTMLInputElement) return INPUT_ROLES[element.type] ?? 'textbox';
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  const tag = tagOf(element);
  if (tag === 'a' || tag === 'area') return attributeOf(element, 'href') === null ? '' : 'link';
  return TAG_ROLES.get(tag) ?? (isEditable(element) ? 'textbox' : '');
}

const CONTROL_ROLES =
  /^(button|link|checkbox|radio|switch|tab|menuitem(checkbox|radio)?|option|treeitem|combobox|textbox|searchbox|slider|spinbutton)$/;
const CONTROL_TAGS = /^(button|input|select|textarea|summary)$/;

/** A control by its markup, as opposed to one that only a cursor or a listener gives away. */
export function isDeclaredControl(element: Element, tag = tagOf(element)): boolean {
  if (CONTROL_TAGS.test(tag)) return true;
  if ((tag === 'a' || tag === 'area') && attributeOf(element, 'href') !== null) return true;
  if (tag === 'video' || tag === 'audio') return attributeOf(element, 'controls') !== null;
  return CONTROL_ROLES.test(explicitRoleOf(element)) || isEditable(element);
}

/** Holds a value, so its content is not its name. */
export function isField(element: Element): boolean {
  const tag = tagOf(element);
  if (tag === 'input') return !/^(button|submit|reset|image)$/.test((element as HTMLInputElement).type);
  if (tag === 'select' || isEditable(element)) return true;
  return /^(combobox|textbox|searchbox|slider|spinbutton)$/.test(explicitRoleOf(element));
}

export function isDisabled(element: Element): boolean {
  return matches(element, ':disabled') || closest(element, '[aria-disabled=true]') !== undefined;
}

const NOT_TYPED_INTO = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;

export function isTextControl(element: Element | null): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** It takes text through the EditContext API, and draws that text itself. */
export function hasEditContext(element: Element): boolean {
  return (
    (element as { editContext?: unknown }).editContext instanceof EventTarget && !(element instanceof HTMLFormElement)
  );
}

/** Takes typed text or a typed value. */
export function isEditable(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !NOT_TYPED_INTO.test(element.type);
  if (element instanceof HTMLTextAreaElement || hasEditContext(element)) return true;
  const host = attributeOf(element, 'contenteditable') !== null || element === document.body;
  return host && element instanceof HTMLElement && element.isContentEditable === true;
}

export const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';
