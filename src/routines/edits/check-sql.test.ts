import { expect, test } from 'vitest';
import { runQuery } from '../../data/query/run-query';
import { sqlFault } from './check-sql';

const select = (sql) => runQuery({ sql, whole: true, files: [] });
const SUM = { kind: 'compute', name: 'sum', type: 'number' };
const DOWNLOAD = { kind: 'act', action: 'click_element', params: {}, expects: { downloads: true } };
const faultOf = (steps, sql) => sqlFault({ variables: [], steps }, SUM, false, [sql], select);

test("the user reads SQLite's reason without the model's list of tables", async () => {
  expect(await faultOf([SUM], '(SELECT 1 FROM prices)')).toEqual({
    code: 'routine_error_sql',
    params: { detail: 'no such table: prices.' },
  });
});

test('a table may be missing if the run makes files, but a column may not', async () => {
  expect(await faultOf([DOWNLOAD, SUM], '(SELECT 1 FROM prices)')).toBeUndefined();
  expect(await faultOf([DOWNLOAD, SUM], 'price')).toMatchObject({ code: 'routine_error_sql' });
});
