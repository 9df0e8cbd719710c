export interface Score {
  cells: number;
  right: number;
  /** Rows of the app's data that the file lacks, and rows of the file that the app lacks. */
  missing: string[][];
  extra: string[][];
  wrong: { wanted: string; got: string }[];
}

/** Apps show straight quotes as curly ones, and a browser collapses spaces. */
function shownAs(cell: string): string {
  return cell.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim();
}

/** Pairs equal rows first, and then each of the rest with the row that shares most cells with it. */
export function scoreRows(wanted: string[][], got: string[][]): Score {
  const extra = got.map((row) => row.map(shownAs));
  const keys = extra.map((row) => JSON.stringify(row));
  const rest = wanted
    .map((row) => row.map(shownAs))
    .filter((row) => {
      const at = keys.indexOf(JSON.stringify(row));
      if (at >= 0) for (const list of [keys, extra]) list.splice(at, 1);
      return at < 0;
    });
  const [missing, wrong]: [Score['missing'], Score['wrong']] = [[], []];
  for (const row of rest) {
    const shared = extra.map((other) => row.filter((cell, at) => cell && cell === other[at]).length);
    const most = Math.max(0, ...shared);
    if (most === 0) missing.push(row);
    else {
      const [other] = extra.splice(shared.indexOf(most), 1);
      wrong.push(...row.flatMap((cell, at) => (cell === other[at] ? [] : { wanted: cell, got: other[at] })));
    }
  }
  // A row that should not be there counts against the result as much as one that is lacking.
  const cells = wanted.flat().length + extra.flat().length;
  return { cells, right: wanted.flat().length - missing.flat().length - wrong.length, missing, extra, wrong };
}
