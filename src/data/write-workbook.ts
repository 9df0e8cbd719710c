import { type Cell, type CellValue, writeXlsx } from 'hucre/xlsx';
import { wouldBeAltered } from './csv';
import { readColumn } from './query/columns';
import { readNumber } from './query/numbers';

const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.(\d+))?$/;
/** A spreadsheet keeps no more. */
const MOST_DIGITS = 15;
const WIDTH = { least: 10, most: 60, sample: 200 };

/** Gives the number that a cell of this column stands for, if it is a number and nothing else. */
function numberReader(column: string[]): (cell: string) => number | undefined {
  const { kind, values, digits } = readColumn(column);
  // Among postcodes such as 01067, 10115 is no amount either.
  if (digits || (kind === 'text' && column.some((cell) => /^0\d+$/.test(cell)))) return () => undefined;
  return (cell) => {
    const written = readNumber(cell);
    if (!written || written.unit || written.factor || cell.replace(/^[-0.]+|\D/g, '').length > MOST_DIGITS)
      return undefined;
    if (!PLAIN_NUMBER.test(cell) && (wouldBeAltered(cell) || kind !== 'number')) return undefined;
    const value = values?.get(cell);
    if (typeof value === 'number') return value;
    // With nothing in its column to decide, 1.234 may be a thousand times as much.
    return (written.values[','] ?? Number(cell)) === Number(cell) ? Number(cell) : undefined;
  };
}

/** The first row is the header. Whatever is not a plain number is stored as text, so it is never altered or run. */
export async function toXlsx(grid: string[][]): Promise<Uint8Array<ArrayBuffer>> {
  const width = grid.reduce((most, { length }) => Math.max(most, length), 0);
  const columns = Array.from({ length: width }, (_, at) => grid.map((row) => row[at] ?? ''));
  const readers = columns.map((column) => numberReader(column.slice(1)));
  const cells = new Map<string, Partial<Cell>>();
  const rows = grid.map((texts, row) =>
    texts.map((text, column): CellValue => {
      const place = `${row},${column}`;
      const value = row > 0 ? readers[column]?.(text) : undefined;
      if (row === 0) cells.set(place, { style: { font: { bold: true } } });
      else if (value !== undefined) {
        // 19.90 keeps its zero, and a long number is not shown as 1.2E+11.
        const decimals = (PLAIN_NUMBER.exec(text)?.[1] ?? '').replace(/\d/g, '0');
        if (Number(text) === value && (String(value) !== text || text.length > 11))
          cells.set(place, { style: { numFmt: decimals ? `0.${decimals}` : '0' } });
      }
      // Without the Text format, editing the cell would turn it into a number or a formula.
      else if (wouldBeAltered(text) || /^[=+@]/.test(text)) cells.set(place, { style: { numFmt: '@' } });
      // The format reads _x000D_ as a character's code.
      return value ?? (text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_') || null);
    }),
  );
  const widths = columns.map((column) => ({
    width: Math.min(
      WIDTH.most,
      Math.max(WIDTH.least, ...column.slice(0, WIDTH.sample).map(({ length }) => length + 2)),
    ),
  }));
  const sheet = { name: 'Sheet1', rows, cells, columns: widths, freezePane: { rows: 1 } };
  return new Uint8Array(await writeXlsx({ sheets: [sheet] }));
}
