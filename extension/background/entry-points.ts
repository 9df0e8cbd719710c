import browser, { type Menus, type Tabs } from 'webextension-polyfill';
import { collapseSpaces, truncate } from '../../src/text';
import { t } from '../messaging/i18n';
import { handOff } from '../storage/hand-off';

const SELECTION_LIMIT = 4000;

/** The ways into the panel. The manifest's keyboard shortcut acts as a click on the toolbar icon. */
export function installEntryPoints(): void {
  void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
  browser.runtime.onInstalled.addListener(createMenus);
  // The browser's language may have changed since the menus were made.
  browser.runtime.onStartup.addListener(createMenus);
  browser.contextMenus.onClicked.addListener(startFromMenu);
}

async function createMenus(): Promise<void> {
  await browser.contextMenus.removeAll();
  for (const context of ['selection', 'link'] as const) {
    // Read the error: install and start-up can both make the menus, and a duplicate id is harmless.
    const menu = { id: context, contexts: [context], title: t(`panel_menu_${context}`) };
    browser.contextMenus.create(menu, () => void browser.runtime.lastError);
  }
}

function startFromMenu({ menuItemId, linkUrl = '', selectionText = '' }: Menus.OnClickData, tab?: Tabs.Tab): void {
  const windowId = tab?.windowId;
  if (windowId === undefined || windowId < 0) return;
  // Before any await: Chrome opens the panel only within the user's gesture.
  void chrome.sidePanel.open({ windowId });
  const text =
    menuItemId === 'link'
      ? t('panel_from_link', { url: linkUrl })
      : t('panel_from_selection', { text: truncate(collapseSpaces(selectionText), SELECTION_LIMIT) });
  void handOff(windowId, { kind: 'task', text });
}
