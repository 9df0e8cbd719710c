import { describeTable, queryTables, tableNames } from '../data/query/catalog';
import { isTableName, readRunTables } from '../data/run-tables';
import type { FileInfo } from '../run/events';
import type { Session } from '../run/session';
import { quote } from '../text';

const MOST_SHEETS = 10;

// A file that is saved again gets a new `FileInfo`.
const descriptions = new WeakMap<FileInfo, string>();

async function describeTables({ run, policy }: Session, fileName: string, tableName: string): Promise<string> {
  const file = await run.store.readFile(fileName);
  const sheets = file && (await readRunTables(file));
  if (!sheets?.ok) return 'not readable as a table';
  const redacted = sheets.value
    .slice(0, MOST_SHEETS)
    .map((sheet) => ({ ...sheet, columns: sheet.columns.map(policy.vault.redact) }));
  const more = sheets.value.length > MOST_SHEETS ? ['and more sheets'] : [];
  return [...queryTables(fileName, tableName, redacted).map(describeTable), ...more].join('; ');
}

/** The run's files as the model is told of them: a table with its columns, so that the first query can be right. */
export async function listFiles(session: Session): Promise<{ file: FileInfo; text: string }[]> {
  const { files } = session.log.state;
  const tables = files.filter(({ name }) => isTableName(name));
  const names = tableNames(tables.map(({ name }) => name));
  for (const [at, file] of tables.entries())
    if (!descriptions.has(file))
      descriptions.set(file, await describeTables(session, file.name, names[at] ?? file.name));
  return files.map((file) => {
    const description = descriptions.get(file);
    return { file, text: `${quote(file.name, 200)}${description ? ` (${description})` : ''}` };
  });
}
