import type { ModelRequest } from '../../../harness/request';
import { literal, waitUntil } from '../../reading';
import { capture, type Solver } from '../../solver';
import type { List } from './list';

export const FILE = 'list.csv';

/** The first full row that the request shows. A model would read it there; the script is told what to look for. */
function rowInView({ state }: ModelRequest, rows: string[][]): string[] | undefined {
  const shown = rows.filter((row) => row.every((cell) => cell && state.includes(cell)));
  const place = (row: string[]): number => Math.max(...row.map((cell) => state.indexOf(cell)));
  return shown.toSorted((one, other) => place(one) - place(other))[0];
}

/** Collects the list by one row's example, with `rows` used for nothing else. */
export function collector({ columns, details = 0, next }: List, rows: string[][]): Solver {
  const inList = columns.length - details;
  const listed = rows.map((row) => row.slice(0, inList));
  const byExample = (row: string[]) => row.map((example, at) => ({ name: columns[at], example }));
  return function* (page) {
    page = yield* waitUntil(page, (later) => rowInView(later, listed) !== undefined);
    const example = rowInView(page, listed) as string[];
    const pager = next && new RegExp(`\\[(\\d+)\\]<[^>]*>(?:[^<\\n]* )?${literal(next)}</`, 'g');
    const isShown = pager && !/^\d+$/.test(next) && page.state.search(pager) >= 0;
    if (pager && !isShown) page = yield { find_text: { text: /^\d+$/.test(next) ? 'Page' : next } };
    const found = pager && [...(isShown ? page.state : page.lastStep).matchAll(pager)].at(-1);
    if (pager && !found) throw new Error(`No control is named ${next}:\n${page.lastStep}`);
    page = yield {
      collect_rows: { name: FILE, columns: byExample(example), next: found ? Number(found[1]) : undefined },
    };
    if (details === 0) return;
    page = yield { query_files: { sql: `SELECT url FROM list WHERE "${columns[0]}" = '${example[0]}'` } };
    yield { go_to_url: { url: capture(page.lastStep, /"(http[^"]+)"/)[0] } };
    yield { collect_details: { name: FILE, columns: byExample(rows[listed.indexOf(example)]).slice(inList) } };
  };
}
