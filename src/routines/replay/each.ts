// A loop first notes the matching rows of all its pages, and then goes to each in turn.
import { goToUrl } from '../../actions/go-to-url';
import { gestureOf } from '../../actions/registry';
import { notice } from '../../notice';
import type { ElementInfo } from '../../page/element-info';
import type { PageRow } from '../../page/snapshot';
import { selectRows, test } from '../expression';
import { type EachStep, isActionStep } from '../procedure';
import { actionSteps, allSteps } from '../program';
import { identityOf, recordsOfLoop, valuesOfRow } from '../reading';
import type { Values } from '../variable';
import type { PageWatcher } from './page-watcher';
import { faultOfTurn, findPager, hashOfLines, pageUntil, seemsToLeadOn, turnPage } from './paging';
import { after, type Loop, rowsOf } from './position';
import { decide, moveTo, type Progress, type Turn } from './turn';
import { failedExpression, noteRead, selectIn, unread } from './values';

function hashOfRows(rows: PageRow[]): string {
  return hashOfLines(rows.map(({ cells }) => cells.join(' ')));
}

/** Undefined once the rows are noted. */
async function note(
  turn: Turn,
  watcher: PageWatcher,
  step: EachStep,
  all: PageRow[],
  isLast: boolean,
): Promise<Progress | undefined> {
  const { loops, next, values } = turn.at;
  const page = hashOfRows(all);
  // After "Load more", the rows that were noted are still there.
  const grown = loops[next]?.pages.findLast(
    (old) => old.page !== page && old.page === hashOfRows(all.slice(0, old.size)),
  );
  const read: Values[] = [];
  for (const row of all.slice(grown?.size)) {
    const own = valuesOfRow(row, step.values, values);
    if (!own.ok) return unread(turn, watcher, own.error);
    read.push(own.value);
  }
  const scopes = read.map((own) => ({ ...values, ...own }));
  const matches = step.where && (await test(selectIn(turn), step.where, scopes));
  if (matches && !matches.ok) return failedExpression(matches.error.message);
  const rows = read
    .filter((_own, at) => !matches || matches.value[at])
    .map((own) => step.values.map(({ name }) => own[name] ?? ''));
  if ('list' in step.rows) await noteRead(turn, watcher, rows.flat());
  turn.session.log.record({
    type: 'routine_rows',
    page,
    url: watcher.page.current.url,
    size: all.length,
    rows,
    isLast,
  });
  return undefined;
}

async function gather(turn: Turn, watcher: PageWatcher, step: EachStep): Promise<Progress> {
  if ('sql' in step.rows) {
    const rows = await selectRows(selectIn(turn), step.rows.sql, turn.at.values);
    return rows.ok
      ? ((await note(turn, watcher, step, rows.value, true)) ?? 'moved')
      : failedExpression(rows.error.message);
  }
  return watcher.waitFor<Progress>(0, async ({ settled, over }) => {
    const { left } = turn.at.paging;
    const fault = faultOfTurn(turn);
    if (fault) return fault;
    const content = await watcher.whole();
    const rows = recordsOfLoop(step, content);
    // A list that is empty looks like one that is not there, so neither counts as done.
    if (rows.length === 0) return over ? unread(turn, watcher, { problem: 'missing' }) : undefined;
    if (watcher.isLoading && !over) return undefined;
    const namesOf = (off: boolean): Set<string> =>
      new Set(content.controls.flatMap(({ name, disabled = false }) => (disabled === off ? name : [])));
    const [off, on] = [namesOf(true), namesOf(false)];
    const controls = (await watcher.controls()).filter(({ name }) => on.has(name) || !off.has(name));
    const isNew = !left.includes(hashOfRows(rows));
    const next = step.next && isNew ? findPager(turn, watcher, step.next, controls) : undefined;
    if (next) return (await note(turn, watcher, step, rows, false)) ?? turnPage(turn, next, hashOfRows(rows));
    if (!settled) return undefined;
    const { url } = watcher.page.current;
    const isInRow = ({ context }: ElementInfo): boolean =>
      context.row.length > 1 && rows.some(({ cells }) => context.row.filter((cell) => cells.includes(cell)).length > 1);
    // A pager that brought the same rows again has shown that there are no more.
    const hasMore = controls.some((control) => !isInRow(control) && seemsToLeadOn(control, url, left.length, !isNew));
    if (hasMore && !step.onePage) return { mismatch: { problem: 'more_pages' } };
    return (await note(turn, watcher, step, rows, true)) ?? 'moved';
  });
}

/** Whether the block starts on the list's page, and not by loading one of its own. */
function needsList({ rows, steps }: EachStep): boolean {
  const first = allSteps(steps).find((step) => isActionStep(step) || step.kind === 'read');
  return 'list' in rows && first !== undefined && !(isActionStep(first) && gestureOf(first.action) === 'load');
}

async function showRow(turn: Turn, watcher: PageWatcher, step: EachStep, loop: Loop): Promise<Progress | 'found'> {
  const { cells = [], url = '' } = rowsOf(loop)[loop.begun] ?? {};
  const wanted = identityOf(
    Object.fromEntries(step.values.map(({ name }, at) => [name, cells[at] ?? ''])),
    step.values,
  );
  const isFound = async (): Promise<boolean> =>
    recordsOfLoop(step, await watcher.whole()).some((row) => {
      const own = valuesOfRow(row, step.values, turn.at.values);
      return own.ok && identityOf(own.value, step.values) === wanted;
    });
  if (await isFound()) return 'found';
  // First the page that it stood on, and then all pages, since rows move up as others go.
  const addresses = [...new Set([url, loop.pages[0]?.url ?? url])];
  const { loads } = turn.at.paging;
  const ending =
    loads > 0 ? await pageUntil(turn, watcher, loads < addresses.length ? undefined : step.next, isFound) : 'end';
  if (ending !== 'end') return ending;
  const actions = actionSteps(step.steps);
  const wouldLoseTicks = actions.some(({ checks }) => checks !== undefined) && !actions.some(({ commits }) => commits);
  const address = wouldLoseTicks ? undefined : addresses[loads];
  if (!address)
    return wouldLoseTicks ? { mismatch: { problem: 'more_pages' } } : unread(turn, watcher, { problem: 'missing' });
  return decide(turn, turn.word(notice('routine_step_list')), goToUrl.call({ url: address }), { turnsFrom: '' });
}

export async function each(turn: Turn, watcher: PageWatcher, step: EachStep): Promise<Progress> {
  const { loops, next } = turn.at;
  const loop = loops[next];
  if (!loop?.pages.at(-1)?.isLast) return gather(turn, watcher, step);
  const rows = rowsOf(loop);
  if (loop.begun >= rows.length || step.steps.length === 0) {
    moveTo(turn, after(turn.at, next));
    turn.session.log.record({ type: 'user_told', notice: notice('routine_note_rows', { count: rows.length }) });
    return 'moved';
  }
  // The block picks a row by its first value, so with two alike it would do one of them twice.
  const isAmbiguous = loop.begun === 0 && new Set(rows.map(({ cells }) => cells[0])).size < rows.length;
  if (isAmbiguous && actionSteps(step.steps).length > 0) return { mismatch: { problem: 'ambiguous' } };
  const shown = needsList(step) ? await showRow(turn, watcher, step, loop) : 'found';
  return shown === 'found' ? moveTo(turn, next + 1, { row: loop.begun }) : shown;
}
