import { expect, test } from 'vitest';
import { RequestLog } from './request-log';

const PAGE = 'https://app.test/form';

function logOf(...requests) {
  const log = new RequestLog();
  log.beginAction();
  for (const [id, { status, ...request }] of requests.entries()) {
    log.start(String(id), { method: 'POST', documentUrl: PAGE, isLoad: false, caller: '', ...request }, 0);
    log.answer(String(id), { status });
  }
  return log;
}

test.each([
  ['https://app.test/save?pin=1#x', '/save'],
  ['https://app.test/save;jsessionid=AB12/now', '/save/now'],
  ['https://app.test/reset/f3a9c1d27be04455a1f09c7d', '/reset/…'],
  ['https://user:hush@api.app.test/v1/orders', 'api.app.test/v1/orders'],
])('%s is told as %s', (url, path) => {
  expect(logOf({ url, status: 200 }).list(PAGE)).toEqual([{ method: 'POST', path, status: 200 }]);
});

test('a failure is not crowded out by writes that worked', () => {
  const writes = Array.from({ length: 20 }, (_, n) => ({ url: `https://app.test/${n}`, status: n < 19 ? 200 : 500 }));
  const statuses = logOf(...writes)
    .list(PAGE)
    .map(({ status }) => status);
  expect(statuses).toEqual([500, 200, 200, 200]);
});

test("a write to another site's API counts", () => {
  const log = logOf({ url: 'https://db.test/rows', contentType: 'application/json', status: 403 });
  expect(log.list(PAGE)).toMatchObject([{ path: 'db.test/rows', status: 403 }]);
});

test('a request that comes off the beat of a poll is no round of it', () => {
  const log = new RequestLog();
  const request = { method: 'POST', url: 'https://app.test/graphql', documentUrl: PAGE, isLoad: false, caller: '' };
  for (const at of [0, 10_000]) log.start(`idle ${at}`, request, at);
  log.beginAction();
  log.start('write', request, 12_000);
  log.start('poll', request, 20_000);
  log.answer('write', { status: 201 });
  log.answer('poll', { status: 500 });
  expect(log.list(PAGE)).toMatchObject([{ status: 201 }]);
});
