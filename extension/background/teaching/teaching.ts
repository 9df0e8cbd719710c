import browser from 'webextension-polyfill';
import { type Notice, notice } from '../../../src/notice';
import { translate } from '../../../src/routines/teaching/translate';
import { isWebUrl } from '../../../src/url';
import { word } from '../../messaging/i18n';
import { NOT_TEACHING, type TeachingState } from '../../messaging/teach-control';
import { publishTeaching } from '../../messaging/teach-feed';
import {
  DEMONSTRATION_FILES,
  type KeptDemonstration,
  keepDemonstration,
  keptDemonstration,
} from '../../storage/demonstration';
import { deleteFiles } from '../../storage/files';
import { showRecording } from '../attention';
import { releaseTabs } from '../browser/chrome-browser';
import { guardingSettings } from '../current-settings';
import { keepAlive } from '../keep-alive';
import { Refusal } from '../refusal';
import { assertTabsExist } from '../runs/find-tabs';
import { assertTabsFree } from '../runs/hosts';
import { Recording } from './recording';
import { mayVisit } from './watched-browser';

/** Typing reports several times a second, and the whole demonstration is stored and shown each time. */
const UPDATE_DELAY_MS = 200;

let active: { recording: Recording; letWorkerSleep(): void } | undefined;
let stopped: KeptDemonstration | undefined;
let dueUpdate: ReturnType<typeof setTimeout> | undefined;

/** Runs `change` while nothing else starts, stops or saves a recording. */
export function inTurn<Value>(change: () => Promise<Value>): Promise<Value> {
  return navigator.locks.request('teaching', change);
}

function kept(): KeptDemonstration | undefined {
  return active ? { demonstration: active.recording.demonstration, recordedTabIds: active.recording.tabIds } : stopped;
}

export function teachingState(): TeachingState {
  const { demonstration, reason } = kept() ?? {};
  if (!demonstration) return NOT_TEACHING;
  const { steps, gaps, passwords } = translate(demonstration, guardingSettings());
  return {
    status: active ? 'recording' : 'stopped',
    steps: steps.map(({ call, target, effects }) => ({
      ...call,
      outcome: 'ok',
      target: target && { index: target.index, name: target.name, sensitive: target.sensitive },
      effects,
    })),
    gaps: gaps.map(({ after, notice: gap }) => ({ after, text: word(gap) })),
    secrets: passwords.added,
    reason: reason && word(reason),
  };
}

async function update(): Promise<void> {
  clearTimeout(dueUpdate);
  dueUpdate = undefined;
  publishTeaching(teachingState());
  // It is too large for session storage only near its limit of moves, and then lasts as long as this worker.
  await keepDemonstration(kept()).catch(() => {});
}

export async function startRecording(tabId: number): Promise<void> {
  if (active) throw new Refusal(notice('teach_error_recording'));
  await assertTabsExist([tabId]);
  const { url = '', windowId = -1 } = await browser.tabs.get(tabId);
  if (!mayVisit(url)) throw new Refusal(notice(isWebUrl(url) ? 'teach_error_blocked' : 'teach_error_not_web'));
  await discardRecording();
  assertTabsFree([tabId]);
  const recording: Recording = await Recording.start(tabId, windowId, {
    onChange() {
      dueUpdate ??= setTimeout(update, UPDATE_DELAY_MS);
    },
    onEnded: (reason) => void inTurn(async () => active?.recording === recording && stopRecording(reason)),
  });
  active = { recording, letWorkerSleep: keepAlive() };
  await Promise.all([update(), showRecording(true)]);
}

async function end(how: 'finish' | 'abandon'): Promise<Recording | undefined> {
  const ending = active;
  if (!ending) return undefined;
  try {
    await ending.recording[how]();
  } finally {
    active = undefined;
    ending.letWorkerSleep();
    void showRecording(false);
  }
  return ending.recording;
}

/** Returns the demonstration, also if it had stopped already. With a `reason`, it stops against the user's will. */
export async function stopRecording(reason?: Notice): Promise<KeptDemonstration> {
  const recording = await end(reason ? 'abandon' : 'finish');
  if (recording) {
    stopped = { demonstration: recording.demonstration, reason };
    await Promise.all([update(), showRecording(false, reason)]);
  }
  if (!stopped) throw new Refusal(notice('teach_error_nothing'));
  return stopped;
}

export async function discardRecording(): Promise<void> {
  await end('abandon');
  stopped = undefined;
  await Promise.all([update(), deleteFiles(DEMONSTRATION_FILES, '')]);
}

/** A recording ends with its worker, as its recorders have. What it had by then can still be saved. */
export async function recoverTeaching(): Promise<void> {
  stopped = await keptDemonstration();
  if (!stopped) return deleteFiles(DEMONSTRATION_FILES, '');
  const { demonstration, recordedTabIds } = stopped;
  if (!recordedTabIds) return;
  stopped = { demonstration, reason: notice('teach_ended_worker') };
  await Promise.all([releaseTabs(recordedTabIds), update(), showRecording(false, stopped.reason)]);
}
