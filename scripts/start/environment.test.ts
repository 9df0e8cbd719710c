import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { connectionFrom, loadEnvFile, OPENAI_URL } from './environment';

it.each(['utf8', 'utf16le'])(
  'reads a .env that Windows saved as %s, and lets the environment win',
  async (encoding) => {
    const folder = await mkdtemp(join(tmpdir(), 'tabhand-env-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const path = join(folder, '.env');
    await writeFile(
      path,
      '\ufeffOPENAI_API_KEY="k"\r\nOPENAI_API_BASE=http://localhost:1/v1\r\nOPENAI_MODEL=a\r\n',
      encoding,
    );
    const env = { OPENAI_MODEL: 'b' };
    loadEnvFile(path, env);
    expect(connectionFrom(env)).toEqual({ baseUrl: 'http://localhost:1/v1', apiKey: 'k', model: 'b' });
  },
);

it('finds no endpoint in an untouched copy of .env.example', () => {
  const env = {};
  loadEnvFile('.env.example', env);
  expect(Object.values(env)).toEqual(['', '', '']);
  expect(connectionFrom(env)).toBeUndefined();
});

it('takes a key alone for OpenAI, and leaves the model open', () => {
  expect(connectionFrom({ OPENAI_API_KEY: 'k' })).toEqual({
    baseUrl: OPENAI_URL,
    apiKey: 'k',
    model: '',
  });
  expect(connectionFrom({ OPENAI_BASE_URL: 'http://localhost:1' }).model).toBe('');
});

it('does not quietly swap a named model for a local one', () => {
  expect(() => connectionFrom({ OPENAI_MODEL: 'm' })).toThrow('neither OPENAI_API_KEY nor OPENAI_BASE_URL');
});
