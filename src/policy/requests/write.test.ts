import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { control } from '../../routines/test-fixtures';
import { isAnalytics, isCommand, isMarkedWrite, triggerOf } from './evidence';
import { parametersOf } from './parameters';
import { describeWrite } from './stopped-request';
import { writeOf } from './write';

function request(line, body = '', headers = {}, rest = {}) {
  const [method, address] = line.split(' ');
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const pageUrl = 'https://app.test/';
  return {
    method,
    url: new URL(address, pageUrl).href,
    type: 'script',
    headers,
    body: new TextEncoder().encode(text),
    pageUrl,
    ...rest,
  };
}
const write = (...args) => writeOf(request(...args));
const TOKEN = { 'x-csrf-token': 'abc' };

describe('parameters', () => {
  const pairs = fc.array(fc.tuple(fc.stringMatching(/^[a-z_]{1,8}$/), fc.stringMatching(/^[ -~]{0,20}$/)), {
    minLength: 1,
  });

  it('are read back from both encodings of a form', () =>
    fc.assert(
      fc.asyncProperty(pairs, fc.boolean(), async (fields, multipart) => {
        const data = multipart ? new FormData() : new URLSearchParams();
        for (const [name, value] of fields) data.append(name, value);
        const encoded = new Response(data);
        const headers = { 'content-type': encoded.headers.get('content-type') };
        expect(parametersOf(request('POST /', await encoded.text(), headers))).toEqual(fields);
      }),
      { seed: 1, numRuns: 50 },
    ));

  it('can be had of any body', () =>
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.json()), (body) => {
        expect(write('PUT /a', body).kind).toMatch(/^PUT \/a/);
      }),
      { seed: 1 },
    ));
});

describe('GraphQL', () => {
  it.each(['{ a }', 'query Q($x: In = { a: 1 }) { mutation(s: "mutation { x }") { id } }', '# mutation\nquery { a }'])(
    '%j only reads',
    (query) => expect(write('POST /graphql', { query, variables: { a: 1 } })).toBeUndefined(),
  );

  it.each([
    [
      { query: 'query A { a } mutation B($x: In) { gone: deleteItem(in: { a: 1 }) { id } }' },
      'POST /graphql deleteItem',
    ],
    [[{ query: '{ a }' }, { query: 'mutation { star { id } }' }], 'POST /graphql star'],
    [[{ query: '{ a }' }, { extensions: { persistedQuery: 'x' } }], 'POST /graphql'],
    [{ operationName: 'Star', extensions: { persistedQuery: 'x' } }, 'POST /graphql Star'],
    [{ query: '{ a }', title: 'A saved query' }, 'POST /graphql'],
    [{ query: 'DELETE FROM orders' }, 'POST /graphql'],
  ])('%j may write', (body, kind) => expect(write('POST /graphql', body).kind).toBe(kind));
});

it('a signature ignores tokens and clocks, and a kind records and values', () => {
  const one = write('POST /v2/issues/7?action=move', { to: 3, _csrf: 'a', at: Date.now() });
  expect(write('POST /v2/issues/7?action=move', { to: 3, _csrf: 'b', at: Date.now() + 9 }).signature).toBe(
    one.signature,
  );
  expect(write('POST /v2/issues/7?action=move', { to: 4 }).looseSignature).not.toBe(one.looseSignature);
  expect(write('POST /v2/issues/8?action=move', { to: 3 }).looseSignature).not.toBe(one.looseSignature);
  expect(one.kind).toBe('POST /v2/issues/* move');
});

it('a question masks credentials, and counts the values that it leaves out', () => {
  const many = Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`f${at}`, 'x']));
  const { values, moreValues } = describeWrite(
    write('POST /a', { user: { password: 'hunter2' }, ...many }),
    (text) => text,
  );
  expect([values[0].value, values.length + moreValues]).toEqual(['••••', 26]);
});

describe('evidence', () => {
  const stops = (sent, trigger) => isCommand(sent, trigger) || isMarkedWrite(sent, trigger);

  it.each([
    ['look', 'DELETE /items/7'],
    ['press', 'DELETE /drafts/7'],
    ['look', 'POST /items/7', '_method=delete'],
    ['look', 'POST /rpc', { method: 'item.remove' }],
    ['choice', 'POST /team/members/7'],
    ['press', 'PATCH /posts/7'],
    ['press', 'POST /x', '', TOKEN],
    ['press', 'POST /?_action=move'],
    ['press', 'POST /ajax', 'action=x&_nonce-x=1'],
    ['press', 'POST /tickets/7/state'],
    ['press', 'POST /tickets/7/state?page=2', '', TOKEN],
    ['press', 'POST /accounts', { limit: 500, start: 1, name: 'Ann' }, TOKEN],
    ['pick', 'POST /tickets/owner', { ticketIds: [4, 5] }],
  ])('%s and %s is enough', (trigger, ...sent) => expect(stops(write(...sent), trigger)).toBe(true));

  it.each([
    ['press', 'POST /x'],
    ['press', 'POST /tickets/7/details'],
    ['press', 'PUT /me?_locale=en', { meta: { saved_preferences: { sidebar: true } } }],
    ['press', 'POST /e', { event: 'click', id: 7 }],
    ['pick', 'POST /tickets', 'project_id=7&sort=age'],
    ['choice', 'POST /regions', 'country_id=7'],
    ['press', 'POST /t', { batch: [{ event: 'click', userId: 12 }] }],
    ['press', 'POST /stats', 'item_id=7', {}, { type: 'beacon' }],
    ['press', 'POST /orders', 'draw=2&start=10&length=10&search[value]=', TOKEN],
    ['press', 'POST /projects/7/issues', { paging: { page: 2, pageSize: 20 } }],
    ['press', 'POST /kunden', { q: 'ann' }, TOKEN],
    ['press', 'POST /items/search', '', TOKEN],
    ['press', 'POST /ajax', 'action=heartbeat&_nonce=1'],
    ['press', 'POST /payments/quote', '', TOKEN],
    ['press', 'POST /x', '', TOKEN, { afterLoad: true }],
    ['look', 'PATCH /mails/7', { read: true }],
    ['typing', 'PUT /notes/7'],
    ['typing', 'DELETE /drafts/7'],
  ])('%s and %s is not', (trigger, ...sent) => expect(stops(write(...sent), trigger)).toBe(false));

  it('a calendar event is no analytics', () => {
    expect([write('POST /api/events'), write('POST https://analytics.other.test/e')].map(isAnalytics)).toEqual([
      false,
      true,
    ]);
  });

  it('Enter commits a line, but only breaks one in a text area', () => {
    const enter = (tag) =>
      triggerOf({ kind: 'keys', keys: 'Enter', target: { ...control('textbox', 'Note'), tag, editable: true } });
    expect([enter('input'), enter('textarea')]).toEqual(['press', 'typing']);
  });
});
