import { expect, test } from 'vitest';
import { createVault } from '../policy/secrets';
import { contentOf } from './content';

test("holds a dialog's title and the headings off screen, but none of our notes", () => {
  const lines = [
    { kind: 'note', text: 'Dialog "Payment failed":', title: 'Payment failed' },
    { kind: 'text', text: 'Contact your bank.' },
    { kind: 'note', text: 'More lies far to the side here' },
  ];
  const { texts } = contentOf({ lines, above: { landmarks: ['2 errors'] } });
  expect(texts).toEqual(['2 errors', 'Payment failed', 'Contact your bank.']);
});

test('redacts a secret that is spread over lines', () => {
  const { redact } = createVault([{ name: 'card', value: '4111222233334444', sites: [] }]);
  const lines = ['4111', '2222', '3333', '4444'].map((text) => ({ kind: 'text', text }));
  expect(contentOf({ lines }, redact).texts).toEqual(['<secret>card</secret>']);
});
