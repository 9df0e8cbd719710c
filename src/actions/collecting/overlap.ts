// Which of the rows that a list shows now are new.
import { isSameRow, type ListReading, type ListRow, type RowMark } from '../../page/collecting';

type Shown = Pick<ListReading, 'rows' | 'continues'>;

/** How many rows at the start of `shown` repeat the end of `known`. */
export function overlapOf(known: RowMark[], shown: RowMark[]): number {
  for (let count = Math.min(known.length, shown.length); count > 0; count--) {
    const start = known.length - count;
    let at = 0;
    for (
      let [a, b] = [known[start], shown[0]];
      at < count && a && b && isSameRow(a, b);
      [a, b] = [known[start + at], shown[at]]
    )
      at++;
    if (at === count) return count;
  }
  return 0;
}

/** After a scroll. Undefined if nothing ties what is shown to the known rows, so that some may lie between. */
export function newAfterScroll(known: RowMark[], { rows, continues }: Shown): ListRow[] | undefined {
  const last = known.at(-1);
  if (continues || !last) return rows;
  const overlap = overlapOf(known, rows);
  if (overlap > 0) return rows.slice(overlap);
  const byContent = rows.findLastIndex((row) => isSameRow(row, last));
  // Rows whose figures move by themselves are known only by their place.
  const at = byContent >= 0 ? byContent : rows.findIndex(({ top, left }) => top === last.top && left === last.left);
  return at >= 0 ? rows.slice(at + 1) : undefined;
}

export interface Turn {
  rows: ListRow[];
  /** The page was replaced, and did not grow. */
  isNewPage: boolean;
  /** Rows left out because they have slid over from the page before, or are pinned to each page. */
  repeated: RowMark[];
}

/** After a press on the control for more. `page` holds the rows since the page was last replaced. */
export function newAfterPress(page: RowMark[], { rows, continues }: Shown): Turn {
  if (continues) return { rows, isNewPage: false, repeated: [] };
  const inPlace = page.filter((row, at) => rows[at] && isSameRow(row, rows[at])).length;
  const hasGrown = rows.length > page.length && inPlace > page.length / 2;
  if (hasGrown || (inPlace === page.length && inPlace > 0))
    return { rows: rows.slice(page.length), isNewPage: false, repeated: [] };
  // Without a link of its own, an equal row may well be another record.
  const keys = new Set(page.flatMap(({ key, url }) => (url ? key : [])));
  const firstNew = rows.findIndex(({ key }) => !keys.has(key));
  const from = firstNew < 0 ? rows.length : firstNew;
  return { rows: rows.slice(from), isNewPage: true, repeated: rows.slice(0, from) };
}
