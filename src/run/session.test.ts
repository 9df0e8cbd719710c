import { expect, test } from 'vitest';
import { settingsSchema } from '../agent/settings';
import { notice } from '../notice';
import { approvalCard } from '../policy/approval-card';
import { failure, ok } from '../result';
import { control } from '../routines/test-fixtures';
import { hashText } from '../text';
import { RunLog } from './log';
import { RequestGuard } from './request-guard';
import { Session } from './session';
import { ShownText } from './shown-text';
import { StepClock } from './step-clock';

const { signal } = new AbortController();

/** A session with no driver, on a page of two "Delete" buttons. */
function openSession(overrides = {}) {
  const buttons = ['Ann', 'Bo'].map((name) => control('button', 'Delete', { row: [name] }));
  const clicked = [];
  const browser = {
    currentTab: () => ({ id: 1, url: 'https://app.test/', title: '' }),
    openDialog: () => undefined,
    describe: async (index) => ok(buttons[index]),
    readDocument: async () => ok({ url: 'https://app.test/', text: 'Ann, Bo', parts: [] }),
    click: async (index) => ok({ changed: clicked.push(index) > 0 }),
    ...overrides,
  };
  const parsed = settingsSchema.parse({});
  const settings = () => parsed;
  const log = new RunLog('run', [], [], settings, async () => {});
  const session = new Session({
    log,
    browser,
    settings,
    requests: new RequestGuard(log, settings),
    store: { shownText: async () => new ShownText([], async () => {}) },
    clock: new StepClock(),
  });
  const click = (index) => session.perform({ name: 'click_element', params: { index } }, signal);
  const approve = ({ question }, always) => {
    log.record({ type: 'asked', question });
    log.record({ type: 'answered', answer: { approved: true, always } });
  };
  return { session, log, clicked, click, approve };
}

test('an approval holds for that target, once', async () => {
  const { clicked, click, approve } = openSession();
  approve(await click(0));
  await click(1);
  await click(0);
  await click(0);
  expect(clicked).toEqual([0]);
});

test('allowed for the run, a control is not asked about again, unless it may have been clicked already', async () => {
  const { log, clicked, click, approve } = openSession();
  approve(await click(0), true);
  const { call, target } = (await click(0)).finished;
  await click(1);
  log.record({ type: 'action_finished', call, target, outcome: 'unknown', message: '' });
  expect((await click(0)).question.reason.code).toBe('approval_repeat');
  expect(clicked).toEqual([0, 1]);
});

test("a routine's grant ends with its step", async () => {
  const { log, clicked, click } = openSession();
  log.record({ type: 'decided', actions: [], replayed: { allowed: ['risk_delete'] } });
  await click(0);
  await click(1);
  expect(clicked).toEqual([0]);
});

test('what was allowed stays allowed when the rules name its risk differently', async () => {
  const { log, clicked, click } = openSession();
  log.record({ type: 'decided', actions: [], replayed: { allowed: ['approval_carried'] } });
  const { call } = (await click(0)).question;
  log.record({ type: 'decided', actions: [], replayed: { allowed: ['risk_send'] } });
  await click(0);
  const target = control('button', 'Delete');
  const saved = approvalCard({ call, target, operation: { kind: 'click', target } }, notice('risk_post'), '');
  log.record({ type: 'asked', question: saved });
  log.record({ type: 'answered', answer: { approved: true, always: true } });
  await click(1);
  expect(clicked).toEqual([0, 1]);
});

test('without a model, only the actions that need one fail', async () => {
  const { finished } = await openSession().session.perform(
    { name: 'extract_content', params: { goal: 'Names' } },
    signal,
  );
  expect(finished).toMatchObject({ outcome: 'failed', code: 'unavailable' });
});

test('a page that does not answer gets no keys, and no address is opened from it unasked', async () => {
  const silent = async () => failure('timeout', 'The page is not responding');
  const { session } = openSession({ describe: silent, listControls: silent });
  const keys = await session.perform({ name: 'send_keys', params: { keys: 'x' } }, signal);
  expect(keys.finished.code).toBe('timeout');
  const opened = await session.perform({ name: 'go_to_url', params: { url: 'https://app.test/x?id=7' } }, signal);
  expect(opened.question.reason.code).toBe('approval_unchecked');
});

test('a plain click keeps the allowance that released versions stored for it', async () => {
  const released = hashText(JSON.stringify(['app.test', 'click_element', 'risk_delete', null, 'Delete', null, null]));
  expect((await openSession().click(0)).question.allowance).toBe(released);
});
