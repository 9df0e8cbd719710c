// Turning the pages of a list.
import { clickElement } from '../../actions/click-element';
import { MORE_ROWS } from '../../lexicon/dom';
import { notice } from '../../notice';
import type { PageContent } from '../../page/content';
import { isFailure } from '../../page/effects';
import type { ElementInfo } from '../../page/element-info';
import { destinationOf } from '../../page/element-kind';
import { hashText } from '../../text';
import { withoutClocks } from '../../text/volatile';
import { pageOf, pathnameOf, withoutFragment } from '../../url';
import { hintOf } from '../controls';
import { isActionStep, type Pager, type SeekStep } from '../procedure';
import { locate } from './find-targets';
import type { PageWatcher } from './page-watcher';
import { after } from './position';
import { decide, moveTo, type Progress, type Turn } from './turn';
import { textAt, unread } from './values';

const MOST_PAGES = 500;

export function hashOfLines(lines: string[]): string {
  return hashText(withoutClocks(lines.join('\n')));
}

function hashOfPage({ rows = [], texts }: PageContent): string {
  return hashOfLines(rows.length ? rows.map(({ cells }) => cells.join(' ')) : texts);
}

export function findPager(
  turn: Turn,
  watcher: PageWatcher,
  pager: Pager,
  controls: ElementInfo[],
): ElementInfo | undefined {
  const { target, numbered } = pager;
  const name = numbered ? [String(turn.at.paging.left.length + 2)] : target.name;
  const kindOf = (hint: string): string => hint.replace(/\?.*|\d+/g, '');
  // On the last page a link loses its address, and a row's count of comments is a number too.
  const like = controls.filter(
    (control) =>
      !target.hint.startsWith('/') ||
      (destinationOf(control) &&
        (!numbered ||
          [target.hint, pathnameOf(watcher.page.current.url)].map(kindOf).includes(kindOf(hintOf(control))))),
  );
  // A list may have the same pager above and below it.
  const named = like.filter((control) => locate(turn, watcher, { ...target, name }, [control]).found);
  const isOne = named.every((control) => destinationOf(control) === destinationOf(named[0] ?? control));
  return isOne ? named.at(-1) : undefined;
}

/** Whether a control seems to lead on to more rows. That is enough to stop a loop, which must not miss any. */
export function seemsToLeadOn(control: ElementInfo, url: string, pagesLeft: number, hasPager: boolean): boolean {
  const destination = destinationOf(control);
  if (destination && withoutFragment(destination) === withoutFragment(url)) return false;
  const isNumber =
    control.name === String(pagesLeft + 2) && destination !== undefined && pageOf(destination) === pageOf(url);
  return (
    (MORE_ROWS.test(control.name) && (destination !== undefined || (!hasPager && control.role === 'button'))) ||
    (isNumber && !hasPager)
  );
}

/** Why the step cannot go on after its latest turn of the page, if that went wrong. */
export function faultOfTurn(turn: Turn): Progress | undefined {
  const { latest, left } = turn.at.paging;
  const { pageStatus, loadError, stillLoading, requests = [] } = latest?.effects ?? {};
  const hasFailed =
    latest?.outcome === 'failed'
      ? latest.code !== 'disabled'
      : pageStatus || loadError || stillLoading || requests.some(isFailure);
  return hasFailed || left.length >= MOST_PAGES ? { mismatch: { problem: 'more_pages' } } : undefined;
}

export function turnPage(turn: Turn, { index }: ElementInfo, from: string): Progress {
  return decide(turn, turn.word(notice('routine_step_next_page')), clickElement.call({ index }), { turnsFrom: from });
}

/** Turns pages until `isFound`. */
export function pageUntil(
  turn: Turn,
  watcher: PageWatcher,
  pager: Pager | undefined,
  isFound: () => Promise<boolean>,
): Promise<Progress | 'found' | 'end'> {
  return watcher.waitFor<Progress | 'found' | 'end'>(0, async ({ settled }) => {
    if (await isFound()) return 'found';
    const fault = faultOfTurn(turn);
    if (fault) return fault;
    const content = await watcher.whole();
    const page = hashOfPage(content);
    const isNew =
      !turn.at.paging.left.includes(page) && (settled || (Boolean(content.rows?.length) && !watcher.isLoading));
    const next = pager && isNew ? findPager(turn, watcher, pager, await watcher.controls()) : undefined;
    return next ? turnPage(turn, next, page) : settled ? 'end' : undefined;
  });
}

export async function seek(turn: Turn, watcher: PageWatcher, step: SeekStep): Promise<Progress> {
  const following = after(turn.at, turn.at.next);
  const wanted = turn.at.steps[following]?.step;
  const isFound = async (): Promise<boolean> => {
    if (wanted?.kind === 'read') {
      const text = await textAt(turn, watcher, wanted.from, true);
      return text.ok || text.error.problem !== 'missing';
    }
    if (!isActionStep(wanted) || !wanted.target) return true;
    const match = locate(turn, watcher, wanted.target, await watcher.controls());
    return match.found !== undefined || match.problem === 'ambiguous';
  };
  const ending = await pageUntil(turn, watcher, step.next, isFound);
  if (ending !== 'found' && ending !== 'end') return ending;
  moveTo(turn, following);
  if (ending === 'found') return 'moved';
  const progress = unread(turn, watcher, { problem: 'missing' });
  return wanted?.kind !== 'read' && typeof progress === 'object' && 'mismatch' in progress
    ? { mismatch: { problem: 'missing' } }
    : progress;
}
