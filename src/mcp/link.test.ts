import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isProofOf, parseMessage, proofOf, toExtensionSchema, toServerSchema } from './link';

const handshake = { token: 'token', port: 5000, extensionNonce: 'a', serverNonce: 'b' };

test('a proof holds only for its side, token, port and nonces', async () => {
  const proof = await proofOf('server', handshake);
  expect(await isProofOf('server', handshake, proof)).toBe(true);
  expect(await isProofOf('extension', handshake, proof)).toBe(false);
  for (const other of [{ token: 'Token' }, { port: 5001 }, { extensionNonce: 'c' }, { serverNonce: 'c' }])
    expect(await isProofOf('server', { ...handshake, ...other }, proof)).toBe(false);
});

test('whatever passes as a proof is judged without throwing, and other text is no message', async () => {
  const judge = fc.asyncProperty(fc.oneof(fc.string(), fc.base64String()), fc.json(), async (proof, json) => {
    const message = parseMessage(toServerSchema, JSON.stringify({ type: 'proof', proof }));
    if (message) expect(await isProofOf('extension', handshake, message.proof)).toBe(false);
    expect([proof, json].map((text) => parseMessage(toExtensionSchema, text))).toEqual([undefined, undefined]);
  });
  await fc.assert(judge, { seed: 1, numRuns: 200 });
});
