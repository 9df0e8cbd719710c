import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { renderLine } from '../page/render';
import { truncate } from '../text';
import { createVault, secretSchema } from './secrets';

const HIDDEN = '<secret>pw</secret>';
const vaultOf = (value, sites = ['bank.com']) => createVault([{ name: 'pw', value, sites }]);
const escapeHtml = (text) => text.replace(/[&<>]/g, (char) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt' }[char]};`);

const ENCODINGS = {
  plain: (text) => text,
  'upper case': (text) => text.toUpperCase(),
  'a URL': encodeURIComponent,
  'a URL twice': (text) => encodeURIComponent(encodeURIComponent(text)),
  'a form': (text) => new URLSearchParams({ a: text }).toString().slice(2),
  HTML: escapeHtml,
  'numeric HTML': (text) => [...text].map((char) => `&#${char.codePointAt(0)};`).join(''),
  JSON: (text) => JSON.stringify(text).slice(1, -1),
  'JSON twice': (text) => JSON.stringify(JSON.stringify(text).slice(1, -1)).slice(1, -1),
  'ASCII JSON': (text) => text.replace(/\W/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`),
  Markdown: (text) => text.replace(/[\\*_`[\]#]/g, '\\$&'),
  'a value in the element map': (value) =>
    renderLine({ kind: 'control', depth: 0, index: 1, tag: 'a', text: '', states: { value } }).slice(13, -6),
  'a name in the element map': (text) =>
    renderLine({ kind: 'control', depth: 0, index: 1, tag: 'a', text, states: {} }).slice(6, -4),
  'collapsed space': (text) => text.replace(/\s+/g, ' '),
  hex: (text) => Buffer.from(text).toString('hex'),
};
const values = fc
  .string({ unit: fc.constantFrom(...'abcXYZ019 \\"\'&<>%+*_[]#/.$(é密😀'), minLength: 4, maxLength: 60 })
  .map((middle) => `k${middle}w`);

describe('redact', () => {
  it.each(Object.keys(ENCODINGS))('hides any value written as %s', (name) => {
    const property = fc.property(values, (value) => {
      expect(vaultOf(value).redact(`« ${ENCODINGS[name](value)} »`)).toBe(`« ${HIDDEN} »`);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it.each(['base64', 'base64url'])('hides %s at any alignment', (alphabet) => {
    const property = fc.property(values, fc.nat(2), (value, offset) => {
      const encoded = Buffer.from('u'.repeat(offset) + value).toString(alphabet);
      expect(vaultOf(value).redact(encoded)).toMatch(/^.{0,3}<secret>pw<\/secret>=*$/);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('hides what our truncation leaves of a value, but not an ordinary start', () => {
    const value = 'correct horse&battery';
    const vault = vaultOf(value);
    for (const echo of [value, encodeURIComponent(value)]) {
      for (let limit = 6; limit < echo.length; limit++) {
        expect(vault.redact(truncate(echo, limit))).toMatch(/^<secret>pw<\/secret>(%\d?)?…$/);
      }
    }
    expect(vault.redact('…se&battery staple')).toBe(`${HIDDEN} staple`);
    expect(vault.redact('correct answer, cor…')).toBe('correct answer, cor…');
  });

  it('hides a number however its digits are grouped', () => {
    const redacted = vaultOf('4242 4242 4242 4241').redact('4242424242424241, 4242-4242-4242-4241');
    expect(redacted).toBe(`${HIDDEN}, ${HIDDEN}`);
  });

  it('hides a long key, wrapped or cut anywhere', () => {
    const key = fc.sample(fc.base64String({ minLength: 1600, maxLength: 1600 }), { seed: 1 })[0];
    const vault = vaultOf(key);
    expect(vault.redact(`${key} ${truncate(key, 700)}`)).toBe(`${HIDDEN} ${HIDDEN}…`);
  });

  it('takes a very short value only as a whole word, and leaves element indexes alone', () => {
    expect(vaultOf('123').redact('\n[123]<input>CVC 123, order 51234')).toBe(
      `\n[123]<input>CVC ${HIDDEN}, order 51234`,
    );
  });

  it('leaves nothing of secrets that overlap', () => {
    const vault = createVault([
      { name: 'a', value: 'sunflower', sites: [] },
      { name: 'b', value: 'flowerpot', sites: [] },
    ]);
    expect(vault.redact('sunflowerpot')).toBe('<secret>a</secret>');
  });

  it('is idempotent, even for values that are part of a placeholder', () => {
    const words = ['secret', 'pw', 'ab', 'abcd', '<', '>', '</secret>', '<secret>', ' ', '…'];
    const vault = createVault(words.slice(0, 4).map((value) => ({ name: value, value, sites: [] })));
    const property = fc.property(fc.array(fc.constantFrom(...words)), (parts) => {
      const once = vault.redact(parts.join(''));
      expect(vault.redact(once)).toBe(once);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('reaches every string of a value, and copies nothing without secrets', () => {
    const event = { n: 1, list: [{ url: '/?p=hunter22' }, null] };
    expect(vaultOf('hunter22').redactDeep(event)).toEqual({ n: 1, list: [{ url: `/?p=${HIDDEN}` }, null] });
    expect(createVault([]).redactDeep(event)).toBe(event);
  });
});

describe('fill', () => {
  it('puts the value in as it is, on its site and its subdomains', () => {
    const filled = vaultOf('$&<secret>pw</secret>').fill(`x${HIDDEN}`, 'https://login.bank.com/');
    expect(filled).toEqual({ ok: true, value: { text: 'x$&<secret>pw</secret>', used: ['pw'] } });
  });

  it.each(['https://bank.com.evil.com/', 'https://evil.com/bank.com', 'about:blank', 'data:text/html,bank.com'])(
    'refuses %s without showing the value',
    (url) => expect(vaultOf('hunter22').fill(HIDDEN, url).error.message).toMatch(/^(?!.*hunter22).*is for bank.com/),
  );

  it('types a secret with no sites nowhere', () => {
    expect(vaultOf('hunter22', []).fill(HIDDEN, 'https://bank.com/').ok).toBe(false);
  });

  it('names the known secrets when another is asked for', () => {
    expect(vaultOf('hunter22').fill('<secret>pin</secret>', 'https://bank.com/').error.message).toContain('one of: pw');
  });
});

it('refuses a name that would break its placeholder', () => {
  expect(secretSchema.safeParse({ name: 'a>b', value: 'x', sites: [] }).success).toBe(false);
});
