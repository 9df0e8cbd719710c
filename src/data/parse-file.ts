import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { decodeText } from './decode-text';
import { chosenEncoding } from './encodings';
import { TOO_LARGE } from './find-table';
import { LARGEST_TABLE_BYTES } from './limits';
import { readTable } from './read-table';
import { readWorkbook } from './read-workbook';
import type { Remark, Table } from './sheet';

export interface TableReading {
  tables: Result<[Table, ...Table[]], Notice>;
  /** Set if the user may need to choose another. */
  encoding?: string;
}

export interface ParseJobs {
  text: { request: File; reply: string };
  /** `variables` are the names that a routine expects, which help to find the header. */
  tables: { request: { file: File; variables: string[] }; reply: TableReading };
}

type Parsers = {
  [Job in keyof ParseJobs]: (request: ParseJobs[Job]['request']) => Promise<ParseJobs[Job]['reply']>;
};

const ZIP = 'PK\x03\x04';
/** The container of .xls files, and of every workbook that has a password. */
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';

function readDelimited(bytes: Uint8Array, chosen: string | undefined, variables: string[]): TableReading {
  const { text, encoding = 'utf-8' } = decodeText(bytes, chosen);
  const remarks: Remark[] = [];
  if (!chosen && !encoding.startsWith('utf-')) remarks.push({ kind: 'encoding', line: 0, text: encoding });
  if (text.includes('\ufffd')) remarks.push({ kind: 'undecodable', line: 0, text: encoding });
  const table = readTable(text, variables);
  return {
    tables: table.ok ? ok([{ ...table.value, remarks: [...remarks, ...table.value.remarks] }]) : table,
    encoding: chosen || remarks.length > 0 || text.includes('\0') ? encoding : undefined,
  };
}

export const localParsers: Parsers = {
  text: async (file) => decodeText(new Uint8Array(await file.arrayBuffer()), chosenEncoding(file)).text,
  async tables({ file, variables }) {
    if (file.size > LARGEST_TABLE_BYTES) return { tables: fail(TOO_LARGE) };
    const bytes = new Uint8Array(await file.arrayBuffer());
    // Sites send one format under another's name.
    const magic = String.fromCharCode(...bytes.subarray(0, 4));
    if (magic === ZIP) return { tables: await readWorkbook(bytes, variables) };
    if (magic === COMPOUND_FILE) return { tables: fail(notice('table_old_or_locked')) };
    return readDelimited(bytes, chosenEncoding(file), variables);
  },
};
