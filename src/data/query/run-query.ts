import { parse, type Select, traverse } from 'sqlite3-parser';
import { fail, ok } from '../../result';
import { collapseSpaces, quote, truncate } from '../../text';
import { LARGEST_TABLE_BYTES, MOST_ROWS } from '../limits';
import { describeRemarks, readRunTables, type Table } from '../run-tables';
import {
  describeTable,
  distinctNames,
  foldName,
  mayBeIn,
  type QueryTable,
  queryTables,
  tableNamed,
  tableNames,
  valueIn,
} from './catalog';
import { type Origin, originsOf, textOf } from './cells';
import { SQL_FUNCTIONS } from './functions';
import { noteOn } from './misuse';
import type { Query, QueryReply } from './query';
import { ReadOnlyDatabase, SqlError, type TableDefinition, type Value } from './sqlite';
import { trace } from './trace';

interface Options {
  /** Hides secrets before SQL sees them, since it could hand them out in pieces. */
  redact?(text: string): string;
  timeLimitMs?: number;
}

const ROWS_SHOWN = 200;
const MOST_NOTES = 20;
const MOST_TABLES_LISTED = 20;

function selectIn(sql: string): Select {
  const parsed = parse(sql);
  if (parsed.status === 'error') {
    const problem = truncate(collapseSpaces(parsed.errors[0]?.message ?? ''), 200);
    throw new SqlError(`${problem}. Put odd names and keywords in double quotes.`);
  }
  const [statement, ...others] = parsed.root.cmds;
  if (statement?.type !== 'SelectStmt' || others.length > 0)
    throw new SqlError('Give one SELECT statement. To store its rows, use save_as.');
  return statement.body;
}

function namesIn(select: Select): string[] {
  const names = new Set<string>();
  traverse(select, {
    nodes: {
      TableSelectTable: ({ tblName }) => void names.add(foldName(tblName.objName.text)),
      InTableExpr: ({ rhs }) => void names.add(foldName(rhs.objName.text)),
    },
  });
  return [...names];
}

/** The files of a query, each read at most once. */
class Files {
  readonly tables: QueryTable[] = [];
  /** Why a file has no table, by its name. */
  readonly problems = new Map<string, string>();
  readonly #unread: Map<File, string>;
  readonly #unredacted = new Map<QueryTable, Table>();

  constructor(
    files: File[],
    private readonly redact: Options['redact'],
  ) {
    const names = tableNames(files.map(({ name }) => name));
    this.#unread = new Map(files.map((file, at) => [file, names[at] ?? file.name]));
  }

  async read(isWanted: (tableName: string) => boolean): Promise<void> {
    for (const [file, name] of this.#unread) {
      if (!isWanted(name)) continue;
      this.#unread.delete(file);
      const sheets = await readRunTables(file);
      if (!sheets.ok) this.problems.set(file.name, sheets.error.message);
      else
        for (const [at, table] of queryTables(file.name, name, sheets.value.map(this.#redacted)).entries()) {
          this.tables.push(table);
          this.#unredacted.set(table, sheets.value[at] ?? table);
        }
    }
  }

  unredacted(table: QueryTable): Table {
    return this.#unredacted.get(table) ?? table;
  }

  readonly #redacted = (table: Table): Table => {
    const { redact } = this;
    if (!redact) return table;
    return { ...table, columns: table.columns.map(redact), rows: table.rows.map((cells) => cells.map(redact)) };
  };
}

function definitionOf(name: string, { typed, rows }: QueryTable): TableDefinition {
  function* values(): Generator<Value[]> {
    for (const cells of rows) yield typed.map((column) => valueIn(cells, column));
  }
  return { name, columns: typed, rows: values() };
}

async function selectAll(
  sql: string,
  tables: TableDefinition[],
  timeLimitMs?: number,
): Promise<{ columns: string[]; rows: Value[][] }> {
  const database = await ReadOnlyDatabase.open({ tables, timeLimitMs, ...SQL_FUNCTIONS });
  const rows: Value[][] = [];
  let size = 0;
  try {
    const columns = database.select(sql, [], (row) => {
      for (const value of row) size += typeof value === 'string' ? value.length + 1 : 8;
      if (rows.push(row) > MOST_ROWS || size > LARGEST_TABLE_BYTES)
        throw new SqlError(
          `The result has more than ${MOST_ROWS} rows or ${LARGEST_TABLE_BYTES / 1e6} MB. Give a recursion an end and a join a condition, or use LIMIT.`,
        );
    });
    return { columns: distinctNames(columns), rows };
  } finally {
    database.close();
  }
}

async function answer({ sql, whole }: Query, files: Files, timeLimitMs?: number): Promise<QueryReply> {
  const select = selectIn(sql);
  const names = namesIn(select);
  await files.read((tableName) => names.some((name) => mayBeIn(tableName, name)));
  const used = names.flatMap((name) => {
    const table = tableNamed(files.tables, name);
    return table ? { name, table } : [];
  });
  if (names.some((name) => /^sqlite_(master|schema)$/.test(name)) && used.length === 0)
    throw new SqlError('There is no schema to query.');
  const tables = [...new Set(used.map(({ table }) => table))];
  const { named, copies } = trace(select, tables);
  const { columns, rows } = await selectAll(
    sql,
    used.map(({ name, table }) => definitionOf(name, table)),
    timeLimitMs,
  );

  const kept = whole ? rows : rows.slice(0, ROWS_SHOWN);
  const origins = originsOf(kept, copies.length === columns.length ? copies : [], tables);
  const spell = (some: Value[][], cellAt: (origin: Origin) => string | undefined): string[][] =>
    some.map((values, row) =>
      values.map((value, at) => {
        const origin = origins[row]?.[at];
        return (origin && cellAt(origin)) ?? textOf(value);
      }),
    );
  const remarks = tables.flatMap(({ fileName, remarks }) =>
    remarks.length > 0 ? `In ${quote(fileName, 120)}: ${describeRemarks(remarks)}` : [],
  );
  return ok({
    columns,
    rowCount: rows.length,
    shown: spell(kept.slice(0, ROWS_SHOWN), ({ table, row, column }) => table.rows[row]?.[column]),
    whole: whole ? spell(kept, ({ table, row, column }) => files.unredacted(table).rows[row]?.[column]) : undefined,
    notes: [...[...named].flatMap((column) => noteOn(column) ?? []).slice(0, MOST_NOTES), ...remarks],
    fileNames: [...new Set(tables.map(({ fileName }) => fileName))],
  });
}

/** Runs one SELECT over the files that it names. It blocks its thread, so call it in a worker. */
export async function runQuery(query: Query, { redact, timeLimitMs }: Options = {}): Promise<QueryReply> {
  const files = new Files(query.files, redact);
  try {
    return await answer(query, files, timeLimitMs);
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    const ofQuery = files.tables.length;
    await files.read(() => ofQuery === 0 || error.message.startsWith('no such'));
    const listed = [...files.problems.values(), ...files.tables.slice(0, MOST_TABLES_LISTED).map(describeTable)];
    const known = listed.length > 0 ? `The run has: ${listed.join('; ')}.` : 'The run has no CSV, TSV or XLSX file.';
    const fileNames = [...files.problems.keys(), ...files.tables.map(({ fileName }) => fileName)];
    const reason = truncate(error.message, 1000).replace(/(?<![.?])$/, '.');
    // SQLite has one result code for all such errors, so only its text tells them apart.
    const lacksTable = error.message.includes('no such table');
    return fail({ message: `${reason} ${known}`, reason, lacksTable, fileNames });
  }
}
