import { expect, test } from 'vitest';
import { done, useApp } from '../../harness';
import { layoutChanges } from './layouts';
import { compareWithReference } from './reference';

const app = useApp();
const LAYOUTS = Number(process.env.LAYOUTS ?? 30);

test('the map has the controls of an exhaustive one, in generated layouts and after they are restyled', async () => {
  const page = await app.open('<body>');
  const changes = layoutChanges(LAYOUTS);
  const faults = [];
  let [compared, next] = [0, 0];
  const run = await app.run(
    page,
    async ({ elements }) => {
      const { onScreen, missing, extra } = await compareWithReference(page, elements);
      compared += onScreen;
      if (missing.length + extra.length > 0)
        faults.push({ change: next - 1, missing, extra, html: await page.evaluate('document.body.innerHTML') });
      if (next === changes.length) return done();
      await page.evaluate(changes[next++]);
      return { save_file: { name: 'step.txt', content: String(next) } };
    },
    { settings: { maxSteps: 1000 } },
  );
  expect(faults).toEqual([]);
  expect(run.status).toBe('done');
  expect(compared).toBeGreaterThan(LAYOUTS * 5);
}, 240_000);
