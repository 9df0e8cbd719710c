import Papa from 'papaparse';

/** Whether the answer gives this number, with thousands and decimals marked in the English or the German way. */
export function givesNumber(answer: string, wanted: number): boolean {
  const figures = answer.match(/\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b)*/g) ?? [];
  return figures.some((figure) =>
    [figure.replace(/[,\s]/g, ''), figure.replace(/[.\s]/g, '').replace(',', '.')].some(
      (plain) => Number(plain) === wanted,
    ),
  );
}

/** The rows of the CSV file that was saved last, its header included. Empty if there is none. */
export function savedRows(files: Record<string, string>): string[][] {
  const [, table = ''] = Object.entries(files).findLast(([name]) => name.toLowerCase().endsWith('.csv')) ?? [];
  return Papa.parse<string[]>(table, { skipEmptyLines: 'greedy' }).data;
}
