import { describeSheet, readRunTable, type Sheet, tableFile } from '../data/run-tables';
import { notice } from '../notice';
import type { ColumnExample, Learnt, PagePattern } from '../page/collecting';
import { type Failure, failure, ok, type Result } from '../result';
import { quote } from '../text';
import { hostOf, isAtPage } from '../url';
import { z } from '../zod';
import { type ActionContext, defineAction, fileName } from './action';
import { checkLearnt, columns, hasEmptyColumn, URL_COLUMN } from './collecting/columns';
import { keptPattern, pagePatternSchema, patternToKeep } from './collecting/kept-patterns';
import { RATE_LIMITED } from './collecting/obstacles';
import { ambiguityNote, unsureNote } from './collecting/verdict';
import { type Details, visit } from './collecting/visit';
import { csvName, fileFailure, fileSources, noSuchFile } from './file-reports';

const MOST_FAILURES_IN_ROW = 5;
const FAILURES_SHOWN = 3;

/** The journal's first entry. */
interface Plan extends Omit<Learnt<PagePattern>, 'texts'> {
  host: string;
}

/** Each later one. */
interface Visit {
  url: string;
  result: Result<Details>;
}

async function planFor(
  given: ColumnExample[],
  { browser, composer, files, signal }: ActionContext,
): Promise<Result<Plan>> {
  const kept = keptPattern(pagePatternSchema, composer.learnt, given.length);
  const learnt = kept
    ? ok({ pattern: kept, ambiguous: [] })
    : checkLearnt(await browser.lists.learnFields(given, signal), given, files.redact);
  if (!learnt.ok) return learnt;

  const plan = { ...learnt.value, host: hostOf(browser.currentTab().url) };
  await composer.note(plan);
  return ok(plan);
}

/** Whether a failed visit also rules out the remaining addresses. */
function endsCollecting(error: Failure): boolean {
  return error === RATE_LIMITED || error.code === 'denied' || error.code === 'dialog_open';
}

/** Visits the addresses that have no result yet, and says why if it gave up. */
async function visitAll(
  urls: string[],
  plan: Plan,
  results: Map<string, Result<Details>>,
  context: ActionContext,
): Promise<Failure | undefined> {
  const { browser, composer, signal } = context;
  let opened = composer.answered;
  let failuresInRow = 0;
  if (results.size === 0 && !opened && !composer.wasPaused && urls.includes(browser.currentTab().url)) {
    const { url } = browser.currentTab();
    const result = await visit(context, url, plan.pattern, ok({ message: '' }));
    await composer.note({ url, result } satisfies Visit);
    results.set(url, result);
  }
  for (const url of urls) {
    if (results.has(url)) continue;
    composer.showProgress(notice('collect_progress_details', { done: results.size, total: urls.length }));
    // The pattern is this site's, and the exfiltration check has let the file's addresses go only there.
    const isHere = hostOf(url) === plan.host;
    const result = isHere
      ? await visit(context, url, plan.pattern, opened)
      : failure('blocked', 'it is not on this site');
    if (isHere) opened = undefined;
    signal.throwIfAborted();
    if (!result.ok && endsCollecting(result.error)) return result.error;
    await composer.note({ url, result } satisfies Visit);
    results.set(url, result);
    if (isHere) failuresInRow = result.ok ? 0 : failuresInRow + 1;
    if (failuresInRow >= MOST_FAILURES_IN_ROW)
      return { code: 'error', message: `${failuresInRow} pages in a row could not be read` };
  }
  return undefined;
}

/** A column that the file has already keeps its value in the rows that were not read. */
function withDetails(sheet: Sheet, names: string[], detailsOf: (cells: string[]) => string[] | undefined): Sheet {
  const all = [...sheet.columns, ...names.filter((name) => !sheet.columns.includes(name))];
  const places = all.map((name) => names.indexOf(name));
  const rows = sheet.rows.map((cells) => {
    const details = detailsOf(cells);
    return places.map((place, at) => details?.[place] ?? cells[at] ?? '');
  });
  return { columns: all, rows };
}

/** A record that is gone may lead to another. Where every address is redirected, that is only the site's way. */
function redirectNote(rows: { asked: string; result?: Result<Details> }[]): string[] {
  const moved = rows.flatMap(({ asked, result }, at) =>
    result?.ok && !isAtPage(result.value.url, asked) ? at + 1 : [],
  );
  if (moved.length === 0 || moved.length === rows.filter(({ result }) => result?.ok).length) return [];
  const some = moved
    .slice(0, FAILURES_SHOWN)
    .map((row) => `row ${row}`)
    .join(', ');
  return [`${moved.length} of the rows led to another address, so their values may be another record's: ${some}.`];
}

export const collectDetails = defineAction({
  name: 'collect_details',
  description:
    "On the url of one row of CSV name: add these columns from every row's page. For prose, give a whole sentence.",
  params: z.object({ name: fileName, columns }),
  effect: 'changes',
  composite: true,
  repeatable: true,
  label: 'collect_details',
  step: { label: 'routine_step_collect_details', informs: true },
  sendsFile: ({ name }) => csvName(name),
  async run({ name: givenName, columns: given }, context) {
    const { browser, composer, files } = context;
    const name = csvName(givenName);
    const file = await files.read(name);
    if (!file) return noSuchFile(files);
    const table = await readRunTable(file);
    if (!table.ok) return fileFailure(table.error, files, [name]);
    const urlAt = table.value.columns.findIndex((column) => column.toLowerCase() === URL_COLUMN);
    if (urlAt < 0) return failure('invalid', `${name} has no column "url". Make one with collect_rows or query_files.`);
    const names = given.map((column) => column.name);
    if (names.some((column) => column.toLowerCase() === URL_COLUMN))
      return failure('invalid', 'Give the new column a name other than "url".');
    const urls = [...new Set(table.value.rows.map((cells) => cells[urlAt] ?? ''))].filter(Boolean);

    const [noted, ...visits] = (await composer.readJournal()) as [Plan?, ...Visit[]];
    if (!noted && !urls.some((url) => hostOf(url) === hostOf(browser.currentTab().url)))
      return failure('invalid', `No url in ${name} is on this site. Open the url of one of its rows first.`);
    const planned = noted ? ok(noted) : await planFor(given, context);
    if (!planned.ok) return planned;
    const results = new Map(visits.map(({ url, result }) => [url, result]));
    const resultOf = (cells: string[]): Result<Details> | undefined => results.get(cells[urlAt] ?? '');
    const read = (): Details[] => [...results.values()].flatMap((result) => (result.ok ? result.value : []));
    const sheet = (): Sheet =>
      withDetails(table.value, names, (cells) => {
        const result = resultOf(cells);
        return result?.ok ? result.value.cells : undefined;
      });
    const gaveUp = await visitAll(urls, planned.value, results, context).finally(() =>
      files.save(
        tableFile(name, sheet()),
        read().map(({ url }) => url),
      ),
    );

    composer.showProgress(notice('collect_progress_details', { done: read().length, total: urls.length }));
    const unread = table.value.rows.flatMap((cells, at) => {
      const result = resultOf(cells);
      return result?.ok ? [] : `row ${at + 1}: ${result?.error.message ?? (cells[urlAt] ? 'not visited' : 'no url')}`;
    });
    const message = [
      `read ${read().length} of ${urls.length} pages into ${quote(name, 120)}: ${describeSheet(sheet())}`,
      ...(gaveUp ? [`Stopped early: ${gaveUp.message}`] : []),
      unread.length > 0
        ? `INCOMPLETE: ${unread.length} of the rows got no details. ${unread.slice(0, FAILURES_SHOWN).join('; ')}`
        : "Every row's page was read.",
      ...redirectNote(table.value.rows.map((cells) => ({ asked: cells[urlAt] ?? '', result: resultOf(cells) }))),
      ...unsureNote(read().reduce((sum, { unsure }) => sum + unsure, 0)),
      ...ambiguityNote(planned.value.ambiguous),
    ].join('\n');
    if (gaveUp) return fileFailure({ code: gaveUp.code === 'denied' ? 'denied' : 'error', message }, files, [name]);
    return ok({
      message,
      effects: { changed: true, restructured: true, navigatedTo: browser.currentTab().url },
      sources: fileSources(files, [name]),
      keep: true,
      partial:
        unread.length > 0 ||
        (composer.learnt !== undefined && hasEmptyColumn(read().map(({ cells }) => cells))) ||
        undefined,
      learnt: patternToKeep(planned.value.pattern),
    });
  },
});
