import type { Page } from 'puppeteer';
import type { ControlInput, ControlReply, ControlType, ControlValue } from '../../extension/messaging/control';

export type Control = <Type extends ControlType>(type: Type, fields: ControlInput<Type>) => Promise<ControlValue<Type>>;

/** Sends control messages from one of the extension's own pages. A refusal throws with the worker's sentence. */
export function controlFrom(extensionPage: Page): Control {
  return async (type, fields) => {
    const reply: ControlReply<typeof type> = await extensionPage.evaluate(
      (message) => chrome.runtime.sendMessage(message),
      { type, ...fields } as object,
    );
    if (!reply.ok) throw new Error(reply.error);
    return reply.value;
  };
}

/** Brings `page` to the front, which is the one way to learn the id that Chrome gave its tab. */
export async function tabIdOf(page: Page, extensionPage: Page): Promise<number> {
  await page.bringToFront();
  const [tab] = await extensionPage.evaluate(() => chrome.tabs.query({ active: true, currentWindow: true }));
  if (tab?.id === undefined) throw new Error('The browser has no active tab.');
  return tab.id;
}
