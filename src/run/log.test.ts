import { expect, test } from 'vitest';
import { settingsSchema } from '../agent/settings';
import { RunLog, StorageFailure } from './log';
import { stateOf } from './state';

function logWith(write, settings = {}) {
  const parsed = settingsSchema.parse(settings);
  return new RunLog('run', [], [], () => parsed, write);
}

test('events that failed to be stored are stored later, in order', async () => {
  const stored = [];
  let isFull = true;
  const log = logWith(async (_summary, events) =>
    isFull ? Promise.reject(new Error('full')) : stored.push(...events),
  );
  log.record({ type: 'user_message', text: 'first' });
  await expect(log.flush()).rejects.toBeInstanceOf(StorageFailure);
  isFull = false;
  log.record({ type: 'user_message', text: 'second' });
  await log.flush();
  expect(stored.map(({ seq, text }) => [seq, text])).toEqual([
    [0, 'first'],
    [1, 'second'],
  ]);
  expect(stateOf('run', stored)).toEqual(log.state);
});

test('a secret is hidden in an event, even when it is one of our own words', async () => {
  const stored = [];
  const log = logWith(async (_summary, events) => stored.push(...events), {
    secrets: [{ name: 'word', value: 'stopped', sites: [] }],
  });
  log.record({ type: 'status_changed', status: 'stopped', result: { text: 'It is stopped', success: true } });
  await log.flush();
  expect(stored).toMatchObject([{ status: 'stopped', result: { text: 'It is <secret>word</secret>' } }]);
});
