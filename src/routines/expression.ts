// A routine's expressions are SQLite's. A value enters one only as a literal, so that no page or input can add SQL.
import type { QueryReply, SqlProblem } from '../data/query/query';
import type { PageRow } from '../page/snapshot';
import { fail, ok, type Result } from '../result';
import { fillSql } from './sql-literals';
import type { Template, Values } from './variable';

/** Runs one SELECT over the run's files, and gives all its rows. */
export type RunSelect = (sql: string) => Promise<QueryReply>;

export async function selectRows(
  select: RunSelect,
  sql: Template,
  values: Values,
): Promise<Result<PageRow[], SqlProblem>> {
  const reply = await select(fillSql(sql, values, { typed: true }));
  if (!reply.ok) return reply;
  const { columns, whole = [] } = reply.value;
  return ok(whole.map((cells) => ({ list: '', cells, columns })));
}

/** The expression's result for each set of values. NULL is the empty text. */
export async function evaluate(
  select: RunSelect,
  sql: Template,
  each: Values[],
): Promise<Result<string[], SqlProblem>> {
  if (each.length === 0) return ok([]);
  const rows = each.map((values) => `((${fillSql(sql, values, { typed: true })}\n))`);
  const reply = await select(`SELECT * FROM (VALUES ${rows.join(', ')})`);
  if (!reply.ok) return reply;
  const { whole = [] } = reply.value;
  return whole.length === each.length
    ? ok(whole.map(([value = '']) => value))
    : fail({ message: 'It is not one expression.' });
}

/** A condition that comes out as neither true nor false decides nothing. */
export async function test(select: RunSelect, sql: Template, each: Values[]): Promise<Result<boolean[], SqlProblem>> {
  const results = await evaluate(select, sql, each);
  if (!results.ok) return results;
  return results.value.every((result) => result === '0' || result === '1')
    ? ok(results.value.map((result) => result === '1'))
    : fail({ message: 'It is neither true nor false.' });
}
