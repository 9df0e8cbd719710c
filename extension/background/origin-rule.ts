import browser from 'webextension-polyfill';

const RULE_ID = 1;

/**
 * Ollama answers 403 to `Origin: chrome-extension://…`, so the header is removed from the extension's own requests.
 * Pages' requests keep theirs. Session rules end with the browser, so call this at every start.
 */
export async function installOriginRule(): Promise<void> {
  await browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [RULE_ID],
    addRules: [
      {
        id: RULE_ID,
        condition: { initiatorDomains: [browser.runtime.id], resourceTypes: ['xmlhttprequest'] },
        action: { type: 'modifyHeaders', requestHeaders: [{ header: 'origin', operation: 'remove' }] },
      },
    ],
  });
}
