import browser from 'webextension-polyfill';
import type { Notice } from '../../src/notice';
import { wordQuestion } from '../../src/run/card-wording';
import type { RunSummary } from '../../src/run/summary';
import { truncate } from '../../src/text';
import { t, word } from '../messaging/i18n';
import { handOff } from '../storage/hand-off';
import { readSummary } from '../storage/runs';

/** The runs that need the user, each with the window that its notification leads to. */
const needy = new Map<string, number | undefined>();
let isRecording = false;

export function listenForNotificationClicks(): void {
  browser.notifications.onClicked.addListener(async (id) => {
    const windowId = needy.get(id) ?? browser.windows.WINDOW_ID_CURRENT;
    // Before any await: Chrome opens the panel only within the user's gesture.
    chrome.sidePanel.open({ windowId }).catch(() => {});
    void browser.notifications.clear(id);
    const [window, run] = await Promise.all([
      browser.windows.update(windowId, { focused: true }).catch(() => undefined),
      readSummary(id.slice(id.indexOf(':') + 1)),
    ]);
    if (window?.id === undefined) return;
    await handOff(window.id, run ? { kind: 'run', runId: run.runId } : { kind: 'routines' });
  });
}

/** `id` is that of a run, a routine or a table, with a `prefix:` if need be. A click leads to the run, or to Routines. */
export async function notify(id: string, title: string, message: string): Promise<void> {
  const iconUrl = browser.runtime.getURL(browser.runtime.getManifest().icons?.['128'] ?? '');
  await browser.notifications.create(id, { type: 'basic', iconUrl, title, message: truncate(message, 250) });
}

/** Keeps the badge, and with the panel closed a notification, in step with whether a run needs the user. */
export async function showAttention(summary: RunSummary, { quietly = false } = {}): Promise<void> {
  const { runId, status, question, reason } = summary;
  // A pause without a reason is the user's own.
  const need = question
    ? wordQuestion(question, t)
    : (status === 'paused' || status === 'interrupted') && reason
      ? word(reason)
      : undefined;
  if (!need) return clearAttention(runId);
  needy.set(runId, undefined);
  await showBadge();
  const [tab, panels] = await Promise.all([
    browser.tabs.get(summary.currentTabId).catch(() => undefined),
    chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] }),
  ]);
  if (!needy.has(runId)) return;
  needy.set(runId, tab?.windowId);
  if (!quietly && !panels.length) await notify(runId, t('attention_title'), need);
}

export async function clearAttention(runId: string): Promise<void> {
  if (needy.delete(runId)) await Promise.all([showBadge(), browser.notifications.clear(runId)]);
}

/** `reason`: why a recording has ended by itself, which a person whose panel is closed would not notice. */
export async function showRecording(on: boolean, reason?: Notice): Promise<void> {
  isRecording = on;
  await showBadge();
  if (reason && !(await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).length)
    await notify('teaching', t('attention_title'), word(reason));
}

export async function showBadge(): Promise<void> {
  await Promise.all([
    browser.action.setBadgeBackgroundColor({ color: '#b3261e' }),
    browser.action.setBadgeText({ text: isRecording ? t('teach_badge') : needy.size ? '!' : '' }),
  ]);
}
