// Lists for the collectors' tests, and what those read back.
import Papa from 'papaparse';
import type { App } from '../../harness/app';
import type { ModelRequest } from '../../harness/request';

export const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
export const names = (count: number) => range(1, count).map((id) => `Item ${id}`);
export const row = (id: number) => `<tr><td><a href="/item?id=${id}">Item ${id}</a></td><td>${id * 3} kg</td></tr>`;
export const table = (ids: number[]) =>
  `<table><thead><tr><th>Name<th>Weight</thead><tbody id=rows>${ids.map(row).join('')}</tbody></table>`;

/** One page of `pages`, five rows each, with a link to the next. */
export function pageOfList(number: number, pages: number) {
  const next = number < pages ? `<a href="?page=${number + 1}">Next</a>` : '<span>Next</span>';
  return `${table(range(number * 5 - 4, number * 5))}<nav>${next}</nav>`;
}

/** Gives the first item in view as the example. */
export const collect =
  (next?: string, more: object = {}) =>
  (request: ModelRequest) => {
    const id = Number(/Item (\d+)/.exec(request.state)?.[1]);
    const columns = [
      { name: 'name', example: `Item ${id}` },
      { name: 'weight', example: `${id * 3}` },
    ];
    return { collect_rows: { name: 'items.csv', columns, next: next && request.index(next), ...more } };
  };

export async function savedRows(app: App, runId: string, name = 'items.csv') {
  const { base64 } = await app.control('run.file', { runId, name });
  return Papa.parse<Record<string, string>>(Buffer.from(base64, 'base64').toString(), {
    header: true,
    skipEmptyLines: true,
  }).data;
}

export const savedNames = async (app: App, runId: string) => (await savedRows(app, runId)).map(({ name }) => name);
