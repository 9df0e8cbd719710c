import { MOST_ROWS } from '../data/limits';
import { describeSheet, type Sheet, tableFile } from '../data/run-tables';
import { notice } from '../notice';
import type { ColumnExample, Extent, ListRow } from '../page/collecting';
import { fail, ok, type Result } from '../result';
import { quote } from '../text';
import { z } from '../zod';
import { type ActionContext, defineAction, fileName, index } from './action';
import { checkLearnt, columns, hasEmptyColumn, URL_COLUMN } from './collecting/columns';
import { type Batch, GatheredRows, type ListPlan } from './collecting/gathered-rows';
import { keptPattern, patternToKeep, rowPatternSchema } from './collecting/kept-patterns';
import { ListWalk } from './collecting/list-walk';
import { verdictOf } from './collecting/verdict';
import { csvName, fileFailure, fileSources } from './file-reports';

/** Rows have their addresses anyway, and a model that asks for them may never have seen one. */
function isUrlColumn({ name }: ColumnExample): boolean {
  return name.toLowerCase() === URL_COLUMN;
}

/** Redacted before anything is cut short, since a part of a secret would not be. */
async function extentOf(
  { pattern }: Pick<ListPlan, 'pattern'>,
  { browser, files, signal }: ActionContext,
): Promise<Extent | undefined> {
  const read = await browser.lists.readExtent(pattern, signal);
  if (!read.ok || !read.value) return undefined;
  const { totals, more, collapsed, page } = read.value;
  return {
    totals: totals.map((total) => ({ ...total, text: files.redact(total.text) })),
    more: more && files.redact(more),
    collapsed: collapsed && files.redact(collapsed),
    page,
  };
}

async function learn(
  given: ColumnExample[],
  context: ActionContext,
): Promise<Result<Pick<ListPlan, 'pattern' | 'ambiguous'>>> {
  const { browser, composer, files, signal } = context;
  const kept = keptPattern(rowPatternSchema, composer.learnt, given.length);
  const shown = kept && (await browser.lists.readRows(kept, [], signal));
  if (kept && shown?.ok && shown.value?.rows.length) return ok({ pattern: kept, ambiguous: [] });
  return checkLearnt(await browser.lists.learnRows(given, signal), given, files.redact);
}

async function planFor(
  given: ColumnExample[],
  next: number | undefined,
  context: ActionContext,
): Promise<Result<ListPlan>> {
  const { browser, composer, signal } = context;
  const others = given.filter((column) => !isUrlColumn(column));
  let learnt = await learn(given, context);
  if (!learnt.ok && others.length > 0 && others.length < given.length) learnt = await learn(others, context);
  if (!learnt.ok) return learnt;
  const control = next === undefined ? undefined : await browser.lists.learnNext(next, signal);
  if (control?.ok === false) return control;
  const { page, totals } = (await extentOf(learnt.value, context)) ?? {};
  const plan = { ...learnt.value, next: control?.value, firstPage: page, totals };
  await composer.note(plan);
  return ok(plan);
}

function sheetOf(rows: ListRow[], given: ColumnExample[], { pattern }: ListPlan): Sheet {
  const read = pattern.fields.length < given.length ? given.filter((column) => !isUrlColumn(column)) : given;
  const addsUrl = !read.some(isUrlColumn) && rows.some(({ url }) => url);
  return {
    columns: [...read.map(({ name }) => name), ...(addsUrl ? [URL_COLUMN] : [])],
    rows: rows.map(({ cells, url }) => (addsUrl ? [...cells, url] : cells)),
  };
}

export const collectRows = defineAction({
  name: 'collect_rows',
  description:
    "Save a whole list as CSV, with each row's url. example: the value in one visible row. next: index of Next or Load more.",
  params: z.object({ name: fileName, columns, next: index.optional(), max_rows: z.number().int().min(1).optional() }),
  effect: 'changes',
  composite: true,
  repeatable: true,
  label: 'collect',
  step: { label: 'routine_step_collect', informs: true, targetParam: 'next' },
  refs: ({ next }) => ({ target: next }),
  async run({ name: givenName, columns: given, next, max_rows = MOST_ROWS }, context) {
    const { browser, composer, files } = context;
    const name = csvName(givenName);
    const startUrl = browser.currentTab().url;
    const [noted, ...batches] = (await composer.readJournal()) as [ListPlan?, ...Batch[]];
    const planned = noted ? ok(noted) : await planFor(given, next, context);
    if (!planned.ok) return planned;
    const plan = planned.value;
    const gathered = new GatheredRows();
    for (const batch of batches) gathered.add(batch);
    const mostRows = Math.min(max_rows, MOST_ROWS);
    const sheet = (): Sheet => sheetOf(gathered.rows.slice(0, mostRows), given, plan);

    // Whatever ends the walk, the rows so far are the user's.
    const ending = await new ListWalk(context, plan, gathered, mostRows)
      .run()
      .finally(() => gathered.rows.length > 0 && files.save(tableFile(name, sheet()), [...gathered.urls]));
    if (ending.kind === 'cut_off' && gathered.rows.length === 0) return fail(ending.why);
    const extent = await extentOf(plan, context);
    const isCut = gathered.rows.length > mostRows;
    const { kind, lines } = verdictOf(ending, gathered, plan, isCut ? undefined : extent);
    const saved = sheet();
    const counts = { rows: saved.rows.length, pages: gathered.presses + 1 };
    composer.showProgress(notice(kind === 'whole' ? 'collect_progress_rows' : 'collect_progress_partial', counts));
    const heading = `saved ${quote(name, 120)} from ${counts.pages} ${counts.pages === 1 ? 'page' : 'pages'}: ${describeSheet(saved)}`;
    const message = [heading, ...lines].join('\n');
    if (ending.kind === 'cut_off')
      return fileFailure({ code: ending.why.code === 'denied' ? 'denied' : 'error', message }, files, [name]);
    const { url } = browser.currentTab();
    const isPartial =
      kind === 'doubtful' ||
      (kind === 'limited' && max_rows >= MOST_ROWS) ||
      (composer.learnt !== undefined && hasEmptyColumn(saved.rows));
    return ok({
      message,
      effects: { changed: true, restructured: true, navigatedTo: url === startUrl ? undefined : url },
      sources: fileSources(files, [name]),
      keep: true,
      partial: isPartial || undefined,
      learnt: patternToKeep(plan.pattern),
    });
  },
});
