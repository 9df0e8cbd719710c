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

/** The rows of the only saved CSV file, its header included. Empty if there is none, or several. */
export function savedRows(files: Record<string, string>): string[][] {
  const tables = Object.entries(files).filter(([name]) => name.toLowerCase().endsWith('.csv'));
  return tables.length === 1 ? Papa.parse<string[]>(tables[0][1], { skipEmptyLines: 'greedy' }).data : [];
}
