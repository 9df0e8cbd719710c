// SQLite itself, with its limits. It knows nothing of files or actions.
import loadModule, { type Database, type Sqlite3Static, type SqlValue } from '@sqlite.org/sqlite-wasm';

export type Value = string | number | bigint | null;

export interface TableDefinition {
  name: string;
  /** `natural` is text whose runs of digits sort by value. */
  columns: { name: string; type: 'integer' | 'real' | 'text' | 'natural' }[];
  rows: Iterable<Value[]>;
}

/** An aggregate or window function. */
export interface Accumulator {
  add(value: Value): void;
  remove(value: Value): void;
  /** A number is REAL, and a bigint is INTEGER. */
  result(): Value;
}

export interface DatabaseOptions {
  tables?: TableDefinition[];
  functions?: Record<string, (...values: Value[]) => Value>;
  aggregates?: Record<string, () => Accumulator>;
  timeLimitMs?: number;
}

const TIME_LIMIT_MS = 10_000;
const MEMORY_LIMIT_MB = 512;
const LONGEST_VALUE_MB = 16;
const PAGES_PER_MB = 16;
const STEPS_PER_CHECK = 10_000;

const COLUMN_TYPES = { integer: 'INTEGER', real: 'REAL', text: 'TEXT', natural: 'TEXT COLLATE digits' };
const naturalOrder = new Intl.Collator('en', { numeric: true });

/** What is wrong with a statement, or why it was ended. */
export class SqlError extends Error {}

let loaded: Promise<Sqlite3Static> | undefined;

function load(): Promise<Sqlite3Static> {
  const disable = { vfs: { kvvfs: true, opfs: true, 'opfs-vfs': true, 'opfs-sahpool': true, 'opfs-wl': true } };
  Object.assign(globalThis, { sqlite3ApiConfig: { disable, warn: () => {} } });
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: MEMORY_LIMIT_MB * PAGES_PER_MB });
  // The package's types leave out Emscripten's options.
  return (loadModule as (options: object) => Promise<Sqlite3Static>)({ wasmMemory });
}

function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function plain(value: SqlValue): Value {
  if (typeof value === 'object' && value !== null) throw new SqlError('A blob cannot be used here. Use hex().');
  return value;
}

/** A database in memory that can only be read. */
export class ReadOnlyDatabase {
  readonly #db: Database;
  /** SQLite would pass on only its text. */
  #thrown: unknown;

  private constructor(
    private readonly sqlite: Sqlite3Static,
    private readonly timeLimitMs: number,
  ) {
    this.#db = new sqlite.oo1.DB(':memory:');
  }

  /** Loads SQLite on first use. */
  static async open(options: DatabaseOptions): Promise<ReadOnlyDatabase> {
    const { tables = [], functions = {}, aggregates = {}, timeLimitMs = TIME_LIMIT_MS } = options;
    loaded ??= load();
    const database = new ReadOnlyDatabase(await loaded, timeLimitMs);
    try {
      database.#addCollation();
      for (const table of tables) database.#addTable(table);
      for (const [name, compute] of Object.entries(functions)) database.#addFunction(name, compute);
      for (const [name, start] of Object.entries(aggregates)) database.#addAggregate(name, start);
      database.#makeReadOnly();
      return database;
    } catch (error) {
      database.close();
      throw database.#explain(error);
    }
  }

  /** Runs the first statement of `sql`, and returns its columns' names. Throws a `SqlError`, or what `onRow` throws. */
  select(sql: string, parameters: Value[] | Record<string, Value>, onRow: (row: Value[]) => void): string[] {
    const deadline = Date.now() + this.timeLimitMs;
    this.sqlite.capi.sqlite3_progress_handler(this.#db, STEPS_PER_CHECK, () => Number(Date.now() > deadline), 0);
    this.#thrown = undefined;
    try {
      const statement = this.#db.prepare(sql);
      try {
        if (Object.keys(parameters).length > 0) statement.bind(parameters);
        while (statement.step()) onRow(statement.get([]).map(plain));
        return statement.getColumnNames();
      } finally {
        statement.finalize();
      }
    } catch (error) {
      throw this.#explain(error);
    }
  }

  close(): void {
    this.#db.close();
  }

  #explain(error: unknown): unknown {
    const { capi, SQLite3Error, WasmAllocError } = this.sqlite;
    if (this.#thrown) return this.#thrown;
    if (!(error instanceof SQLite3Error || error instanceof WasmAllocError)) return error;
    const reasons: Record<number, string> = {
      [capi.SQLITE_INTERRUPT]: `It was ended after ${this.timeLimitMs / 1000} seconds. Give a recursion an end, and a join a condition.`,
      [capi.SQLITE_NOMEM]: `It needs more than ${MEMORY_LIMIT_MB} MB of memory. Work on fewer rows.`,
      [capi.SQLITE_TOOBIG]: `It makes a value of more than ${LONGEST_VALUE_MB} MB, which is too big.`,
    };
    const code = error instanceof SQLite3Error ? error.resultCode : capi.SQLITE_NOMEM;
    return new SqlError(reasons[code] ?? error.message.replace(/^SQLITE_\w+: sqlite3 result code \d+: /, ''));
  }

  #addCollation(): void {
    const { capi, wasm } = this.sqlite;
    const decoder = new TextDecoder();
    const textAt = (start: number, length: number): string =>
      decoder.decode(wasm.heap8u().subarray(start, start + length));
    const compare = (_: unknown, lengthA: number, startA: number, lengthB: number, startB: number): number => {
      const [a, b] = [textAt(startA, lengthA), textAt(startB, lengthB)];
      return a === b ? 0 : naturalOrder.compare(a, b) || (a < b ? -1 : 1);
    };
    // The package's binding of the plain function always fails.
    capi.sqlite3_create_collation_v2(this.#db, 'digits', capi.SQLITE_UTF8, 0, compare, 0);
  }

  #addTable({ name, columns, rows }: TableDefinition): void {
    const definitions = columns.map((column) => `${identifier(column.name)} ${COLUMN_TYPES[column.type]}`);
    this.#db.exec(`BEGIN; CREATE TABLE ${identifier(name)} (${definitions.join()})`);
    const insert = this.#db.prepare(`INSERT INTO ${identifier(name)} VALUES (${columns.map(() => '?').join()})`);
    try {
      for (const row of rows) insert.bind(row).stepReset();
    } finally {
      insert.finalize();
    }
    this.#db.exec('COMMIT');
  }

  #keepingError<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.#thrown = error;
      throw error;
    }
  }

  /** The binding would make an INTEGER of a whole number, which then divides without a remainder. */
  #answer(context: number, value: Value): undefined {
    const { capi } = this.sqlite;
    if (typeof value === 'number') capi.sqlite3_result_double(context, value);
    else capi.sqlite3_result_js(context, value);
  }

  #addFunction(name: string, compute: (...values: Value[]) => Value): void {
    const xFunc = (context: number, ...values: SqlValue[]): undefined =>
      this.#answer(
        context,
        this.#keepingError(() => compute(...values.map(plain))),
      );
    this.#db.createFunction(name, xFunc, { arity: -1, deterministic: true });
  }

  #addAggregate(name: string, start: () => Accumulator): void {
    const { capi } = this.sqlite;
    const groups = new Map<number, Accumulator>();
    const keyOf = (context: number): number => capi.sqlite3_aggregate_context(context, 1);
    const groupOf = (context: number): Accumulator => {
      const key = keyOf(context);
      return groups.get(key) ?? (groups.set(key, start()).get(key) as Accumulator);
    };
    const callbacks = {
      xStep: (context: number, value: SqlValue): void => this.#keepingError(() => groupOf(context).add(plain(value))),
      xInverse: (context: number, value: SqlValue): void => groupOf(context).remove(plain(value)),
      xValue: (context: number): void => this.#answer(context, groupOf(context).result()),
      xFinal: (context: number): void => {
        callbacks.xValue(context);
        groups.delete(keyOf(context));
      },
    };
    // The package's types do not know that a callback may set its result itself.
    this.#db.createFunction(name, { arity: 1, ...callbacks } as unknown as Parameters<Database['createFunction']>[0]);
  }

  #makeReadOnly(): void {
    const { capi } = this.sqlite;
    capi.sqlite3_limit(this.#db, capi.SQLITE_LIMIT_LENGTH, LONGEST_VALUE_MB * 2 ** 20);
    capi.sqlite3_limit(this.#db, capi.SQLITE_LIMIT_ATTACHED, 0);
    this.#db.exec('PRAGMA query_only = ON');
    const onlyReads = (_: number, action: number, name: string | 0): number =>
      action === capi.SQLITE_PRAGMA && name !== 'table_info' ? capi.SQLITE_DENY : capi.SQLITE_OK;
    capi.sqlite3_set_authorizer(this.#db, onlyReads, 0);
  }
}
