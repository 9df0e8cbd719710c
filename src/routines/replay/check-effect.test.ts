import { expect, test } from 'vitest';
import { migrateReading } from '../../run/migrations';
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
      page: { current: { url } },
      content: migrateReading(0, { text }).content,
      fingerprint: 'after',
    };
    const step = { action: 'click_element', commits: true, expects };
    expect(checkEffect(step, pending, observation, { title: 'Fix the login error' }).verdict).toBe(verdict);
  },
);
