import type { Protocol } from 'devtools-protocol';
import browser from 'webextension-polyfill';
import { type NativeDialog, nativeDialogSchema } from '../../../../src/page/effects';
import { truncate } from '../../../../src/text';

const MAX_MESSAGE = 1000;

const keyOf = (tabId: number): string => `dialog.v1.${tabId}`;

export function toDialog({ type, message, defaultPrompt }: Protocol.Page.JavascriptDialogOpeningEvent): NativeDialog {
  const dialog = { kind: type, message: truncate(message, MAX_MESSAGE) };
  return defaultPrompt ? { ...dialog, defaultText: truncate(defaultPrompt, MAX_MESSAGE) } : dialog;
}

// Chrome announces a dialog once. A worker that takes over from a dead one finds it here.
chrome.debugger.onEvent.addListener(({ tabId }, method, params) => {
  if (tabId === undefined) return;
  if (method === 'Page.javascriptDialogClosed') void forgetDialog(tabId);
  if (method !== 'Page.javascriptDialogOpening') return;
  void browser.storage.session.set({
    [keyOf(tabId)]: toDialog(params as unknown as Protocol.Page.JavascriptDialogOpeningEvent),
  });
});

export async function recallDialog(tabId: number): Promise<NativeDialog | undefined> {
  const stored = await browser.storage.session.get(keyOf(tabId));
  return nativeDialogSchema.safeParse(stored[keyOf(tabId)]).data;
}

export function forgetDialog(tabId: number): Promise<void> {
  return browser.storage.session.remove(keyOf(tabId));
}
