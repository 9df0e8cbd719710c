import { expect, test } from 'vitest';
import { ShownText } from './shown-text';

test('stores a line once for each site, with the line before it, and a new worker knows the same', async () => {
  const stored = [];
  const shown = new ShownText([], async (batch) => void stored.push(batch));
  const show = (host, text, upTo) => shown.add({ pieces: [{ hosts: [host], text }], upTo });
  await show('a.test', 'Menu\nCode:\n1111', 1);
  await show('a.test', 'Menu\nCode:\n1111', 2);
  await show('a.test', 'Menu\nCode:\n2222', 3);
  await show('b.test', 'Menu', 4);
  expect(stored.map(({ pieces }) => pieces[0].text)).toEqual(['Menu\nCode:\n1111', 'Code:\n2222', 'Menu']);
  expect(new ShownText(stored, async () => {})).toMatchObject({ pieces: shown.pieces, upTo: 4 });
});
