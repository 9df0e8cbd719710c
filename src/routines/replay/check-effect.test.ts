import { expect, test } from 'vitest';
import { migrateReading } from '../../run/migrations';
import { hashText } from '../../text';
import { control } from '../test-fixtures';
import { checkEffect } from './check-effect';

const FORM = 'https://app.test/form';
const TO_RECEIPT = { navigates: { away: true, section: 'app.test/receipt' }, signs: [['Thank you']] };
const SAVED = { changed: true, signs: [['Saved']] };
const LISTED = { changed: true, signs: [[{ variable: 'title' }]] };

test.each([
  ['the receipt', TO_RECEIPT, { url: 'https://app.test/receipt/77', text: 'Thank you' }, 'confirmed'],
  ['another part of the site', TO_RECEIPT, { url: 'https://app.test/login', text: 'Thank you' }, 'pending'],
  ['the form again, with an error', TO_RECEIPT, { text: 'Email is required' }, 'refused'],
  ['a field marked invalid', TO_RECEIPT, { text: '[3]<input type=email invalid="Add an @">Email</input>' }, 'refused'],
  [
    'an error that was there before',
    TO_RECEIPT,
    { text: 'Report an error', complaints: ['Report an error'] },
    'pending',
  ],
  ['a toast that has gone', SAVED, { toasts: ['Saved at 10:42'] }, 'confirmed'],
  ['the word of success, denied', SAVED, { text: 'Your changes could not be saved' }, 'refused'],
  ['the value in a list, though it reads like an error', LISTED, { text: 'Fix the login error' }, 'confirmed'],
  ['the value still in its field', LISTED, { text: '[3]<input value="Fix the login error">Title</input>' }, 'pending'],
  ['a new sign after a cut-off', SAVED, { outcome: 'unknown', text: 'Saved' }, 'confirmed'],
  ['an old sign after a cut-off', SAVED, { outcome: 'unknown', text: 'Saved', sign: true }, 'pending'],
  ['a mere change after a cut-off', { changed: true }, { outcome: 'unknown', text: 'Something' }, 'pending'],
])(
  '%s',
  (_name, expects, { url = FORM, text = '', outcome = 'ok', toasts, sign = false, complaints = [] }, verdict) => {
    const effects = outcome === 'ok' ? { changed: true, toasts } : undefined;
    const pending = { url: FORM, fingerprint: 'before', before: { sign, complaints }, result: { outcome, effects } };
    const observation = {
      page: { current: { url, title: '' } },
      content: migrateReading(0, { text }).content,
      fingerprint: 'after',
    };
    const step = { kind: 'act', action: 'click_element', commits: true, expects };
    expect(checkEffect(step, pending, observation, { title: 'Fix the login error' }).verdict).toBe(verdict);
  },
);

test('an error that repeats the value is no sign of success', () => {
  const text = 'Der Name Bob ist vergeben';
  const expects = { signs: [[{ variable: 'name' }]], proof: { requests: [], gone: false, fields: [], messages: [] } };
  const pending = {
    url: FORM,
    before: { sign: false, complaints: [] },
    result: { outcome: 'ok', effects: { changed: true } },
  };
  const seen = {
    page: { current: { url: FORM, title: '' } },
    content: { texts: [text], controls: [], messages: [{ text, isError: true }] },
  };
  expect(checkEffect({ kind: 'act', commits: true, expects }, pending, seen, { name: 'Bob' })).toEqual({
    verdict: 'pending',
    words: text,
  });
});

const POST = { method: 'POST', path: '/form', status: 302 };
const PROOF = { requests: [{ method: 'POST', folder: '/form', status: 302 }], gone: true, fields: [], messages: [] };
const LIST = 'https://app.test/list';
const BUTTON = '[2]<button>Erstellen</button>';

test.each([
  ['all as recorded', { url: LIST, requests: [POST] }, { verdict: 'confirmed' }],
  [
    'a 422',
    { requests: [{ ...POST, path: '/other', status: 422 }], text: 'Ungültig' },
    { verdict: 'refused', complaint: 'Ungültig' },
  ],
  ['a 500', { requests: [{ ...POST, status: 500 }], text: 'Hoppla' }, { verdict: 'pending', words: 'Hoppla' }],
  [
    'the form back with no redirect',
    { requests: [{ ...POST, status: 200 }], text: `Gibt es schon\n${BUTTON}` },
    { verdict: 'refused', complaint: 'Gibt es schon' },
  ],
  ['nothing sent', { text: `Zu kurz\n${BUTTON}` }, { verdict: 'refused', complaint: 'Zu kurz' }],
  ['nothing sent and nothing said', { text: BUTTON }, { verdict: 'pending' }],
  [
    'the same redirect, with a new alert',
    { url: LIST, requests: [POST], toasts: ['Nichts angelegt'] },
    { verdict: 'pending' },
  ],
  [
    'a failed write of another site',
    { url: LIST, requests: [{ ...POST, path: 'ads.test/x', status: 404 }, POST] },
    { verdict: 'confirmed' },
  ],
])('a write in any language: %s', (_name, { url = FORM, text = '', ...effects }, expected) => {
  const target = control('button', 'Erstellen');
  const before = { sign: false, complaints: [], hashes: [hashText('Erstellen')] };
  const pending = { url: FORM, before, result: { outcome: 'ok', target, effects: { changed: true, ...effects } } };
  const step = {
    kind: 'act',
    action: 'click_element',
    commits: true,
    expects: { navigates: { away: true }, proof: PROOF },
  };
  const seen = { page: { current: { url } }, content: migrateReading(0, { text }).content };
  expect(checkEffect(step, pending, seen, {})).toMatchObject(expected);
});
