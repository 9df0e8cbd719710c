import type { ListReading, ListRow, NextPattern, RowMark, RowPattern, StatedTotal } from '../../page/collecting';
import { hashText } from '../../text';

const TAIL_ROWS = 20;

/** The first entry of the journal. */
export interface ListPlan {
  pattern: RowPattern;
  next?: NextPattern;
  ambiguous: string[];
  /** The number that the pager gave the first page. */
  firstPage?: number;
  /** What the first page stated. */
  totals?: StatedTotal[];
}

/** Each later entry: what one reading added. */
export interface Batch extends Pick<ListReading, 'rows' | 'skipped' | 'groups' | 'url'> {
  tabUrl: string;
  at: number;
  /** It came by a press on `next`. */
  isPressed?: boolean;
  isNewPage?: boolean;
  repeated?: RowMark[];
  /** The press had failed before, in a page that may have counted it all the same. */
  isRetried?: boolean;
}

export function pageKeyOf(rows: RowMark[]): string {
  return hashText(rows.map(({ key }) => key).join());
}

/** All that has been collected, folded from the journal. */
export class GatheredRows {
  readonly rows: ListRow[] = [];
  /** The text of each entry that looked different, by its key. */
  readonly skipped = new Map<string, string>();
  readonly urls = new Set<string>();
  readonly pageKeys = new Set<string>();
  presses = 0;
  repeated = 0;
  groups = 1;
  wasRetried = false;
  /** When the last batch came, and where the tab was then. */
  at = 0;
  tabUrl = '';
  #pageStart = 0;
  #repeatedOnPage: RowMark[] = [];

  /** The rows since the page was last replaced. */
  get page(): RowMark[] {
    return [...this.#repeatedOnPage, ...this.rows.slice(this.#pageStart)];
  }

  get tail(): RowMark[] {
    const from = Math.max(this.#pageStart, this.rows.length - TAIL_ROWS);
    return this.rows.slice(from).map(({ key, url, top, left }) => ({ key, url, top, left }));
  }

  add(batch: Batch): void {
    if (batch.isNewPage) {
      this.#pageStart = this.rows.length;
      this.#repeatedOnPage = batch.repeated ?? [];
      this.pageKeys.add(pageKeyOf([...this.#repeatedOnPage, ...batch.rows]));
    }
    for (const row of batch.rows) this.rows.push(row);
    for (const { key, text } of batch.skipped) this.skipped.set(key, text);
    this.urls.add(batch.url);
    this.presses += batch.isPressed ? 1 : 0;
    this.repeated += batch.repeated?.length ?? 0;
    this.groups = Math.max(this.groups, batch.groups);
    this.wasRetried ||= batch.isRetried ?? false;
    [this.at, this.tabUrl] = [batch.at, batch.tabUrl];
  }
}
