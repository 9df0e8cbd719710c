import type { Effects, PageRequest } from '../page/effects';
import { renderValue } from '../page/render';
import { quote, truncate } from '../text';

const URL_LENGTH = 150;
const TEXT_LENGTH = 300;
const NAME_LENGTH = 60;
const FIELD_LENGTH = 100;
const COPIED_LENGTH = 1000;

const SLIGHT_CHANGES: Record<NonNullable<Effects['slight']>, string> = {
  focus: 'the focus moved',
  selection: 'the selection or the caret moved',
  style: 'something beside it was shown or hidden',
  canvas: 'no text or control changed; whether the canvas did is unknown',
};

function describeRequest({ method, path, status, error, count = 1 }: PageRequest): string {
  const answer = status ? `answered ${status}` : error ? `failed (${error})` : 'has no answer yet';
  return `${method} ${path} ${answer}${count > 1 ? ` (${count} times)` : ''}`;
}

function describeFields({ fields = [], moreFields }: Effects): string[] {
  const named = fields.map(
    ({ name, value }) =>
      `${name ? quote(name, NAME_LENGTH) : 'another field'} is now ${renderValue(truncate(value, FIELD_LENGTH))}`,
  );
  return moreFields ? [...named, `${moreFields} more changed`] : named;
}

export function describeRemoved({ count, unit, others, hidden, added }: NonNullable<Effects['removed']>): string {
  const what = `${count} ${others ? 'other ' : ''}${unit}${count > 1 ? 's were' : ' was'}`;
  return `${what} ${hidden ? 'hidden' : 'removed'}${added ? ` and ${added} added` : ''}`;
}

function describeErrors({ errors = [], toasts = [] }: Effects): string[] {
  return errors.flatMap(({ field, message }) => {
    const isNews = message && !toasts.some((toast) => toast.includes(message));
    const said = isNews ? `: ${quote(message, TEXT_LENGTH)}` : '';
    if (field !== undefined) return `${field ? quote(field, NAME_LENGTH) : 'a field'} is marked invalid${said}`;
    return isNews ? `the page said ${quote(message, TEXT_LENGTH)}` : [];
  });
}

/** What happened, as the model reads it. */
export function describeEffects(effects: Effects): string {
  const { navigatedTo, openedTab, returnedToTab, download, dialog, toasts = [], value, remark } = effects;
  const { pageStatus, requests = [], removed, copied, slight } = effects;
  const seen = [
    value !== undefined && `value is now ${quote(value, TEXT_LENGTH)}`,
    navigatedTo && `navigated to ${truncate(navigatedTo, URL_LENGTH)}`,
    openedTab && `opened new tab ${openedTab.id} (${truncate(openedTab.url, URL_LENGTH)}), now the current one`,
    pageStatus && `the page came with the error status ${pageStatus}`,
    returnedToTab && `the tab closed; back in tab ${returnedToTab.id}`,
    download && `downloaded ${quote(download, TEXT_LENGTH)}`,
    dialog &&
      (dialog.kind === 'alert' && !dialog.again
        ? `an alert said ${quote(dialog.message, TEXT_LENGTH)} and was dismissed`
        : `a ${dialog.kind} dialog opened: ${quote(dialog.message, TEXT_LENGTH)}`),
    ...describeFields(effects),
    removed && describeRemoved(removed),
    copied !== undefined && `copied ${renderValue(truncate(copied, COPIED_LENGTH))} to the clipboard`,
    ...describeErrors(effects),
    ...toasts.map((toast) => `the page said ${quote(toast, TEXT_LENGTH)}`),
    remark,
  ].filter(Boolean);
  const otherwise = effects.changed ? 'the page changed' : slight ? SLIGHT_CHANGES[slight] : 'no visible change';
  return [...(seen.length > 0 ? seen : [otherwise]), ...requests.map(describeRequest)].join('; ');
}

/** The page's own words among the effects. */
export function pageTextsOf(effects: Effects): string[] {
  const { toasts = [], dialog, value, download, copied, fields = [], errors = [], requests = [] } = effects;
  return [
    ...toasts,
    dialog?.message,
    value,
    download,
    copied,
    ...fields.flatMap((field) => [field.name, field.value]),
    ...errors.flatMap(({ field, message }) => [field, message]),
    ...requests.map(({ path }) => path),
  ].filter((text): text is string => Boolean(text));
}
