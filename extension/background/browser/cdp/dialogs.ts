import type { Protocol } from 'devtools-protocol';
import browser from 'webextension-polyfill';
import { type NativeDialog, nativeDialogSchema } from '../../../../src/page/effects';
import { truncate } from '../../../../src/text';
import type { DebuggerSession } from './session';

type DialogEvent = Protocol.Page.JavascriptDialogOpeningEvent;

const MAX_MESSAGE = 1000;

const keyOf = (tabId: number): string => `dialog.v1.${tabId}`;

function toDialog({ type, message, defaultPrompt }: DialogEvent): NativeDialog {
  const dialog = { kind: type, message: truncate(message, MAX_MESSAGE) };
  return defaultPrompt ? { ...dialog, defaultText: truncate(defaultPrompt, MAX_MESSAGE) } : dialog;
}

// Chrome reports a dialog only once, so it is stored for a worker that restarts while the dialog is open.
chrome.debugger.onEvent.addListener(({ tabId }, method, params) => {
  if (tabId === undefined) return;
  if (method === 'Page.javascriptDialogClosed') void forgetDialog(tabId);
  if (method === 'Page.javascriptDialogOpening')
    void browser.storage.session.set({ [keyOf(tabId)]: toDialog(params as unknown as DialogEvent) });
});

export async function storedDialog(tabId: number): Promise<NativeDialog | undefined> {
  const stored = await browser.storage.session.get(keyOf(tabId));
  return nativeDialogSchema.safeParse(stored[keyOf(tabId)]).data;
}

export function forgetDialog(tabId: number): Promise<void> {
  return browser.storage.session.remove(keyOf(tabId));
}

/** Reports each native dialog, with the URL of the frame that opened it. */
export function onDialogOpened(cdp: DebuggerSession, listener: (dialog: NativeDialog, url: string) => void): void {
  cdp.on('Page.javascriptDialogOpening', (event) => listener(toDialog(event), event.url));
}

export function onDialogClosed(cdp: DebuggerSession, listener: (accepted: boolean, text: string) => void): void {
  cdp.on('Page.javascriptDialogClosed', ({ result, userInput }) => listener(result, userInput));
}

export async function closeDialog(cdp: DebuggerSession, accept: boolean, promptText?: string): Promise<void> {
  await cdp.trySend('Page.handleJavaScriptDialog', { accept, promptText });
}
