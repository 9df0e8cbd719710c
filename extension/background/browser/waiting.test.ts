import { describe, expect, test } from 'vitest';
import { isUnsettled, NO_CHANGES } from './act/page-activity';
import { LoadTracker } from './load-tracker';
import { RequestTracker } from './request-tracker';

describe('settling', () => {
  const waits = (changes, expectation, elapsedMs) =>
    isUnsettled({ ...NO_CHANGES, ...changes }, { expectation, elapsedMs, immediateChanges: 0 });

  test('a page that set no timer is not waited for', () => {
    expect(waits({}, 'reaction', 0)).toBe(false);
    expect(waits({}, 'suggestions', 0)).toBe(false);
  });

  test('a timer is waited for only while an answer is due', () => {
    expect(waits({ timersSet: true }, 'reaction', 500)).toBe(true);
    expect(waits({ timersSet: true, contentChanges: 1 }, 'reaction', 100)).toBe(false);
    expect(waits({ timersSet: true, answered: true }, 'suggestions', 800)).toBe(true);
    expect(waits({ timersSet: true, answered: true }, 'nothing', 100)).toBe(false);
  });

  test('every wait ends', () => {
    expect(waits({ timersSet: true, quietMs: 0 }, 'nothing', 400)).toBe(false);
    expect(waits({ timersSet: true, quietMs: 0, animating: true, busy: true }, 'suggestions', 3000)).toBe(false);
  });
});

describe('requests', () => {
  test('a long poll and its later rounds are not waited for', () => {
    const requests = new RequestTracker();
    requests.start('1', 'GET', 'https://a.test/poll?n=1', 0);
    requests.beginAction(5000);
    requests.start('2', 'GET', 'https://a.test/poll?n=2', 5001);
    expect(requests.isAwaited(5002)).toBe(false);
    requests.start('3', 'POST', 'https://a.test/save', 5003);
    expect(requests.isAwaited(9000)).toBe(true);
  });

  test('a poll that begins during an action is soon seen for one', () => {
    const requests = new RequestTracker();
    requests.beginAction(0);
    const awaited = [1, 2, 3].map((round) => {
      requests.start('poll', 'GET', `https://a.test/news?t=170000000000${round}`, round);
      return requests.isAwaited(round);
    });
    expect(awaited).toEqual([true, true, false]);
  });

  test('a post to an address that is also polled gets a short wait', () => {
    const requests = new RequestTracker();
    requests.start('1', 'POST', 'https://a.test/graphql', 0);
    requests.beginAction(10);
    requests.start('2', 'POST', 'https://a.test/graphql', 20);
    expect([requests.isAwaited(500), requests.isAwaited(2000)]).toEqual([true, false]);
  });

  test('a response that falls silent is no longer waited for', () => {
    const requests = new RequestTracker();
    requests.beginAction(0);
    requests.start('1', 'GET', 'https://a.test/stream', 1);
    requests.progress('1', 100);
    expect([requests.isAwaited(200), requests.isAwaited(1000)]).toEqual([true, false]);
  });
});

test('a load outlives the late report of the one that it cut short', () => {
  const loads = new LoadTracker();
  loads.begin(0, 'https://a.test/1', 0);
  loads.begin(0, 'https://a.test/2', 1);
  loads.fail(0, 'https://a.test/1', 'net::ERR_ABORTED');
  expect(loads.top).toBe('requested');
  loads.fail(0, 'https://a.test/2', 'net::ERR_ABORTED');
  expect([loads.top, loads.abandoned, loads.error]).toEqual([undefined, true, undefined]);
});
