import type { Effects } from '../page/effects';
import { quote, truncate } from '../text';

const URL_LENGTH = 150;
const TEXT_LENGTH = 300;

/** What happened, as the model reads it. */
export function describeEffects(effects: Effects): string {
  const { navigatedTo, openedTab, returnedToTab, download, dialog, toasts = [], value, remark } = effects;
  const facts = [
    value !== undefined && `value is now ${quote(value, TEXT_LENGTH)}`,
    navigatedTo && `navigated to ${truncate(navigatedTo, URL_LENGTH)}`,
    openedTab && `opened new tab ${openedTab.id} (${truncate(openedTab.url, URL_LENGTH)}), now the current one`,
    returnedToTab && `the tab closed; back in tab ${returnedToTab.id}`,
    download && `downloaded ${quote(download, TEXT_LENGTH)}`,
    dialog &&
      (dialog.kind === 'alert'
        ? `an alert said ${quote(dialog.message, TEXT_LENGTH)} and was dismissed`
        : `a ${dialog.kind} dialog opened: ${quote(dialog.message, TEXT_LENGTH)}`),
    ...toasts.map((toast) => `the page said ${quote(toast, TEXT_LENGTH)}`),
    remark,
  ].filter(Boolean);
  if (facts.length) return facts.join('; ');
  return effects.changed ? 'the page changed' : 'no visible change';
}
