import { expect, test, vi } from 'vitest';
import { serveModel } from './server';

vi.mock('./llama-programs', () => ({ llamaProgram: () => Promise.reject(new Error('It will not run.')) }));

test('no model is downloaded for a llama.cpp that cannot be installed', async () => {
  const obtain = vi.fn();
  await expect(serveModel({ name: 'large', downloadBytes: 2e9, obtain })).rejects.toThrow('It will not run.');
  expect(obtain).not.toHaveBeenCalled();
});
