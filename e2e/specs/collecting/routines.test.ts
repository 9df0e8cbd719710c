import { afterEach, expect, test } from 'vitest';
import { steps, useApp } from '../../harness';
import { deleteRoutines, NO_MODEL, replay, save } from '../routines/office';
import { collect, names, pageOfList, savedNames } from './lists';

const app = useApp();
afterEach(() => deleteRoutines(app));

test('a routine collects other rows with no model, and fails on a part of the list', async () => {
  const serve = (html: (page: number) => string) =>
    app.sites.route('shop.test/list', ({ query }) => html(Number(query.page ?? 1)));
  const page = await app.open(serve((number) => pageOfList(number, 2)));
  const { routineId } = await save(app, page, steps(collect('Next')), 'Save the items.');
  await app.configure(NO_MODEL);

  await page.goto(serve((number) => pageOfList(number, 3).replaceAll('Item', 'Part')));
  const run = await replay(app, routineId, page);
  expect(run).toMatchObject({ status: 'done', result: { success: true } });
  expect(await savedNames(app, run.runId)).toEqual(names(15).map((name) => name.replace('Item', 'Part')));

  await page.goto(serve((number) => `<p>1–5 of 99</p>${pageOfList(number, 2)}`));
  expect((await replay(app, routineId, page)).status).toBe('failed');
});
