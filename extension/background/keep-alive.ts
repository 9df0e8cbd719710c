import browser from 'webextension-polyfill';

const HEARTBEAT_MS = 20_000;
const WAKE_ALARM = 'wake';

let holders = 0;
let heartbeat: ReturnType<typeof setInterval> | undefined;

/**
 * Until the returned function is called, the worker stays up, and comes back if it dies anyway.
 * Chrome ends a worker after 30 s without an API call, even in the middle of a fetch, and only an event starts a new one.
 */
export function keepAlive(): () => void {
  if (holders++ === 0) {
    heartbeat = setInterval(() => browser.runtime.getPlatformInfo(), HEARTBEAT_MS);
    void browser.alarms.create(WAKE_ALARM, { periodInMinutes: 0.5 });
  }
  return () => {
    if (--holders > 0) return;
    clearInterval(heartbeat);
    void browser.alarms.clear(WAKE_ALARM);
  };
}

/** Starting the worker is all that the alarm is for. One that a dead worker left is cleared if nothing needs it. */
export function listenForWakeUps(started: Promise<unknown>): void {
  browser.alarms.onAlarm.addListener(async ({ name }) => {
    await started;
    if (name === WAKE_ALARM && holders === 0) await browser.alarms.clear(WAKE_ALARM);
  });
}
