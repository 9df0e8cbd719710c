import { execa } from 'execa';
import { z } from 'zod';
import { debianProgram } from '../../../../scripts/setup/programs';
import type { Facts } from '../app';

const Rows = z.array(z.object({ key: z.string() }).catchall(z.union([z.string(), z.number(), z.null()])));

/** Runs SQL on a database that an app may be writing to, and returns any rows as JSON. */
export async function runSql(database: string, sql: string): Promise<string> {
  const sqlite = await debianProgram('sqlite3', ['sqlite3']);
  const { stdout } = await execa(sqlite, ['-bail', '-json', '-cmd', '.timeout 20000', database], { input: sql });
  return stdout;
}

/** Each query names its rows in the column `key`. Every other column that is not empty gives the fact `key/column`. */
export async function queryFacts(database: string, queries: string[]): Promise<Facts> {
  const facts: Facts = {};
  // One process for all. JSON escapes line breaks, so no value can look like the line that separates the results.
  const printed = await runSql(database, queries.map((query) => `${query};\n`).join('.print ---\n'));
  for (const rows of printed.split(/^---$/m)) {
    for (const { key, ...columns } of Rows.parse(JSON.parse(rows.trim() || '[]'))) {
      for (const [column, value] of Object.entries(columns)) {
        // Browsers send the line breaks of a form as CRLF, and those of a script's request as LF.
        if (value !== null && value !== '') facts[`${key}/${column}`] = String(value).replaceAll('\r\n', '\n');
      }
    }
  }
  return facts;
}
