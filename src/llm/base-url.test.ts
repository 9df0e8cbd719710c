import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseBaseUrl } from './base-url';
import { PRESETS } from './presets';

const candidates = (pasted) => {
  const { origin, paths } = parseBaseUrl(pasted).value;
  return paths.map((path) => origin + path);
};

test.for([
  [' https://api.openai.com/v1/ \n', 'https://api.openai.com/v1'],
  ['"https://api.openai.com/v1/chat/completions/",', 'https://api.openai.com/v1'],
  ['api.openai.com', 'https://api.openai.com/v1'],
  ['openrouter.ai', 'https://openrouter.ai/api/v1'],
  ['https://api.deepseek.com/chat/completions', 'https://api.deepseek.com'],
  ['HTTPS://Gateway.example//v1//models', 'https://gateway.example/v1'],
  ['localhost:11434', 'http://localhost:11434/v1', 'http://localhost:11434'],
  ['192.168.1.9:8080/v1', 'http://192.168.1.9:8080/v1'],
  ['[::1]:8080/v1', 'http://[::1]:8080/v1'],
  ['gateway.example/llm', 'https://gateway.example/llm', 'https://gateway.example/llm/v1'],
  ['http://box.lan/chat/completions', 'http://box.lan', 'http://box.lan/v1'],
  [
    'http://localhost:11434/api',
    'http://localhost:11434/api',
    'http://localhost:11434/api/v1',
    'http://localhost:11434/v1',
  ],
])('%j', ([pasted, ...expected]) => {
  expect(candidates(pasted)).toEqual(expected);
});

test.for([
  ['https://', 'endpoint_url_invalid'],
  ['htps://api.openai.com/v1', 'endpoint_url_invalid'],
  ['https//api.openai.com/v1', 'endpoint_url_invalid'],
  ['file:///etc', 'endpoint_url_invalid'],
  ['https://{resource}.openai.azure.com/openai/v1', 'endpoint_url_placeholder'],
])('%j is refused', ([pasted, code]) => {
  expect(parseBaseUrl(pasted).error.code).toBe(code);
});

test('every preset is used as it stands', () => {
  for (const preset of PRESETS) {
    const baseUrl = preset.baseUrl.replace('{resource}', 'mine');
    expect(candidates(baseUrl)).toEqual([baseUrl]);
  }
});

test('any text gives a notice or an http URL', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.webUrl({ withQueryParameters: true })), (pasted) => {
      const parsed = parseBaseUrl(pasted);
      if (parsed.ok) for (const url of candidates(pasted)) expect(url).toMatch(/^https?:\/\/.*[^/]$/);
      else expect(parsed.error.code).toMatch(/^endpoint_url_/);
    }),
    { seed: 4, numRuns: 300 },
  );
});
