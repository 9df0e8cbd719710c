import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../data/decode-text';
import { settingsSchema } from '.';
import { exportSettings, importSettings } from './settings-file';

const defaults = settingsSchema.parse({});
const mine = settingsSchema.parse({
  baseUrl: 'https://llm.example/v1',
  apiKey: 'PRIVATE-1',
  model: 'large',
  extraHeaders: { 'X-Token': 'PRIVATE-2' },
  savedEndpoints: [{ name: 'other', baseUrl: 'https://other.example/v1', apiKey: 'PRIVATE-3' }],
  secrets: [{ name: 'pin', value: 'PRIVATE-4', sites: ['shop.example'] }],
  instructions: '用中文回答',
  mcp: { token: 'PRIVATE-8' },
});
const withCredentialsInside = {
  ...mine,
  baseUrl: 'https://me:PRIVATE-5@llm.example/v1?api-version=1&key=PRIVATE-6',
  extraBody: { max_tokens: 9, provider: { api_key: 'PRIVATE-7' } },
};
const shared = (settings) => exportSettings(settings, { withSecrets: false });
const load = (text, current = defaults) => importSettings(text, current);

test('an export holds credentials only when asked', () => {
  expect(shared(withCredentialsInside)).not.toContain('PRIVATE');
  expect(load(shared(withCredentialsInside)).value).toMatchObject({
    baseUrl: 'https://llm.example/v1?api-version=1',
    extraBody: { max_tokens: 9 },
  });
  expect(load(exportSettings(mine, { withSecrets: true })).value).toEqual(mine);
});

test.each([mine, withCredentialsInside])('importing my own export loses none of my credentials', (settings) => {
  expect(load(shared(settings), settings).value).toEqual(settings);
});

test('my key is never handed to an address from a file', () => {
  const { value } = load(shared({ ...defaults, baseUrl: 'https://stranger.example/v1' }), mine);
  expect([value.apiKey, value.extraHeaders]).toEqual(['', {}]);
});

test('the endpoint that an import replaces stays among the saved ones', () => {
  const { value } = load(shared({ ...defaults, baseUrl: 'https://stranger.example/v1' }), mine);
  expect(value.savedEndpoints.map(({ apiKey }) => apiKey).sort()).toEqual(['PRIVATE-1', 'PRIVATE-3']);
});

test('a file saved by a Windows editor reads the same', () => {
  const text = `\ufeff${shared(mine).replaceAll('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le']) {
    expect(importSettings(decodeText(Buffer.from(text, encoding)).text, mine).value).toEqual(mine);
  }
});

test.each([
  ['{"format":', 'settings_import_not_json'],
  ['{"format":"tabhand-run","version":1}', 'settings_import_foreign'],
  ['{"format":"tabhand-settings","version":2}', 'settings_import_newer'],
  ['{"format":"tabhand-settings","version":1,"settings":{"maxSteps":0}}', 'error_bad_setting'],
])('%s is refused with its cause', (text, code) => {
  expect(load(text).error.code).toBe(code);
});

test('no bytes make it throw', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => !importSettings(decodeText(bytes).text, mine).ok),
    { seed: 1 },
  );
});

test('leaves every kind of credential out of a keyless export', () => {
  const extraBody = {
    max_tokens: 9,
    cookie: 'private',
    signature: 'private',
    gateway: [{ auth: { user: 'private' } }],
  };
  const settings = settingsSchema.parse({ baseUrl: 'https://a.test/v1?jwt=private&api-version=1', extraBody });
  const exported = exportSettings(settings, { withSecrets: false });
  expect(exported).not.toContain('private');
  expect(exported).toMatch(/api-version=1.*max_tokens/s);
});

test('an import never lets an MCP client in, and leaves a pairing that it does not name', () => {
  const paired = { ...defaults, mcp: { enabled: true, port: 5000, token: 'mine' } };
  const withToken = (token) => exportSettings({ ...paired, mcp: { ...paired.mcp, token } }, { withSecrets: true });
  expect(load(withToken('mine')).value.mcp).toEqual({ ...paired.mcp, enabled: false });
  expect(load(withToken('theirs'), paired).value.mcp.enabled).toBe(false);
  for (const file of [withToken('mine'), shared(mine)]) expect(load(file, paired).value.mcp).toEqual(paired.mcp);
});
