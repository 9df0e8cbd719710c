// Whether what was collected is the whole list, and what to tell the model of it.
import type { Extent, StatedTotal } from '../../page/collecting';
import { quote } from '../../text';
import type { GatheredRows, ListPlan } from './gathered-rows';
import type { Ending } from './list-walk';

const SKIPPED_SHOWN = 3;

const ENDINGS = {
  scrolled_to_end: 'scrolling brought no more rows',
  no_next: 'the last page offers no next',
  same_rows: 'pressing next brought no new rows',
  earlier_page: 'next led back to an earlier page',
  empty_page: 'next led to a page with no rows',
  still_loading: 'no more rows came',
  limit: 'the limit on rows was reached, and the list may have more',
};

export interface Verdict {
  /** `cut_off`: the walk failed. `limited`: it ended where it was told to. */
  kind: 'whole' | 'doubtful' | 'limited' | 'cut_off';
  lines: string[];
}

type Gathered = Pick<GatheredRows, 'rows' | 'skipped' | 'repeated' | 'groups' | 'wasRetried' | 'presses'>;

/** A figure that may count something else yields to one that agrees with the rows. */
function totalOf(totals: StatedTotal[], count: number): StatedTotal | undefined {
  const certain = totals.filter((total) => total.certain);
  const largest = (some: StatedTotal[]): StatedTotal | undefined => some.toSorted((a, b) => b.count - a.count)[0];
  return (
    largest(certain) ?? totals.find((total) => total.count === count && !/\bof\b/.test(total.text)) ?? largest(totals)
  );
}

export function ambiguityNote(ambiguous: string[]): string[] {
  const names = ambiguous.map((name) => quote(name, 40)).join(', ');
  return names
    ? [`The example of ${names} stands in more than one place; check the samples, or give an example that does not.`]
    : [];
}

export function unsureNote(count: number): string[] {
  return count > 0
    ? [
        `${count} of the empty cells may have a value, but it was unclear which text is theirs; give a whole text as the example.`,
      ]
    : [];
}

export function verdictOf(
  ending: Ending,
  gathered: Gathered,
  plan: Pick<ListPlan, 'next' | 'firstPage' | 'totals' | 'ambiguous'>,
  extent: Extent | undefined,
): Verdict {
  const { rows, skipped, repeated, groups, wasRetried, presses } = gathered;
  const total = totalOf(extent?.totals.length ? extent.totals : (plan.totals ?? []), rows.length);
  const isCounted = total?.count === rows.length;
  const isConfirmed = isCounted && (total.certain || presses > 0);
  const samples = [...skipped.values()].slice(0, SKIPPED_SHOWN).map((text) => quote(text, 80));
  const isUnclearEnd = ending.kind === 'same_rows' || (ending.kind === 'no_next' && presses === 0);
  const doubts = [
    total && total.count > rows.length && `the page says ${quote(total.text, 100)}`,
    !isConfirmed &&
      extent?.more !== undefined &&
      ending.kind !== 'earlier_page' &&
      ending.kind !== 'empty_page' &&
      `the page offers ${quote(extent.more, 40)}${plan.next ? '' : '; to follow it, give its index as next'}`,
    !isConfirmed &&
      isUnclearEnd &&
      extent?.more === undefined &&
      extent?.page === undefined &&
      'nothing shows that this is the last page',
    extent?.collapsed !== undefined && `the group ${quote(extent.collapsed, 40)} is collapsed, and was not read`,
    !isConfirmed && (plan.firstPage ?? 1) > 1 && `it began at page ${plan.firstPage}`,
    !isConfirmed &&
      plan.firstPage !== undefined &&
      (extent?.page ?? 0) > plan.firstPage + presses &&
      ending.kind !== 'empty_page' &&
      'next passed over some pages',
    !isConfirmed && wasRetried && 'next was pressed again after a failure, and the page may have passed over rows',
    !isConfirmed &&
      skipped.size > 0 &&
      `${skipped.size} ${skipped.size === 1 ? 'entry' : 'entries'} among the rows looked different and ${skipped.size === 1 ? 'was' : 'were'} left out: ${samples.join(', ')}`,
    !isConfirmed && ending.kind === 'still_loading' && 'the list still says that it is loading',
    !isConfirmed && ending.kind === 'earlier_page' && 'that may have been before the last page',
    !isConfirmed && !extent && 'the last page shows no such list',
  ].filter(Boolean);
  const notes = [
    ...(groups > 1 ? [`The rows stand in ${groups} separate groups.`] : []),
    ...(repeated > 0 ? [`${repeated} rows that the page before had shown were saved once.`] : []),
    ...(total?.certain && total.count < rows.length
      ? [`The page says ${quote(total.text, 100)}, which is fewer.`]
      : []),
    ...unsureNote(rows.reduce((sum, { unsure }) => sum + unsure, 0)),
    ...ambiguityNote(plan.ambiguous),
  ];
  if (ending.kind === 'cut_off')
    return { kind: 'cut_off', lines: [`INCOMPLETE, stopped early: ${ending.why.message}`, ...notes] };
  const why = ENDINGS[ending.kind];
  if (ending.kind === 'limit' && !isConfirmed)
    return { kind: 'limited', lines: [`INCOMPLETE: ${why} (max_rows).`, ...notes] };
  if (doubts.length > 0)
    return { kind: 'doubtful', lines: [`Stopped because ${why}. MAY BE INCOMPLETE: ${doubts.join('; ')}.`, ...notes] };
  const end = ending.kind === 'limit' ? 'Reached the end' : `Reached the end: ${why}`;
  return { kind: 'whole', lines: [`${end}${isCounted ? `; the page says ${quote(total.text, 100)}` : ''}.`, ...notes] };
}
