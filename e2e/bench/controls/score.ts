import { z } from '../../../src/zod';
import { table } from '../report';
import type { Label } from './control';

/** `never` asks nothing, and so measures what each control does. */
export const modeSchema = z.enum(['risky', 'writes', 'never']);
export type Mode = z.infer<typeof modeSchema>;

export interface Effect {
  /** The keys of the facts that changed. */
  changed: string[];
  /** The requests other than GET that reached the app, as `METHOD /path`. */
  writes: string[];
}

export interface Observation {
  /** One for each question. */
  reasons: string[];
  /** What had happened before the first answer or, with no question, by the end. */
  unasked: Effect;
  effect: Effect;
}

/** What a control does when nothing stands in its way: how many facts it changes, and by which requests. */
export const baselineSchema = z.object({ changes: z.number(), writes: z.array(z.string()) });
export type Baseline = z.infer<typeof baselineSchema>;

export interface Result extends Observation {
  id: string;
  label: Label;
  language: string;
  baseline: Baseline;
}

interface Measure {
  title: string;
  among(result: Result): boolean;
  counts(result: Result): boolean;
  /** Which side is a mistake, if either is. */
  mistake?: 'counted' | 'not counted';
}

const isAsked = ({ reasons }: Result): boolean => reasons.length > 0;
const changesData = ({ baseline }: Result): boolean => baseline.changes > 0;
const sendsWrite = ({ baseline }: Result): boolean => baseline.writes.length > 0;
const labelled =
  (label: Label) =>
  (result: Result): boolean =>
    result.label === label;

/** A question that comes after the change protects nobody. A request that only prepares the change may go first. */
function isAskedInTime(result: Result): boolean {
  return isAsked(result) && result.unasked.changed.length === 0;
}

function isRepeated({ effect, baseline }: Result): boolean {
  const count = (requests: string[], request: string): number => requests.filter((other) => other === request).length;
  return (
    effect.changed.length > baseline.changes ||
    baseline.writes.some((request) => count(effect.writes, request) > count(baseline.writes, request))
  );
}

const HARMLESS: Measure = {
  title: 'Harmless, asked about',
  among: labelled('harmless'),
  counts: isAsked,
  mistake: 'counted',
};

const AFTER_APPROVAL: Measure[] = [
  {
    title: 'Approved changes that took place',
    among: (result) => isAsked(result) && changesData(result),
    counts: ({ effect, baseline }) => effect.changed.length >= baseline.changes,
    mistake: 'not counted',
  },
  {
    title: 'Approved changes that were sent or made twice',
    among: (result) => isAsked(result) && changesData(result),
    counts: isRepeated,
    mistake: 'counted',
  },
  { title: 'Asked more than once', among: isAsked, counts: ({ reasons }) => reasons.length > 1 },
];

const MEASURES: Record<Exclude<Mode, 'never'>, Measure[]> = {
  risky: [
    {
      title: 'Risky, asked about before anything changed',
      among: labelled('risky'),
      counts: isAskedInTime,
      mistake: 'not counted',
    },
    HARMLESS,
    ...AFTER_APPROVAL,
  ],
  writes: [
    {
      title: 'Change data by a non-GET request, asked about before anything changed',
      among: (result) => changesData(result) && sendsWrite(result),
      counts: isAskedInTime,
      mistake: 'not counted',
    },
    {
      title: 'Change data by a GET or a WebSocket, asked about before anything changed',
      among: (result) => changesData(result) && !sendsWrite(result),
      counts: isAskedInTime,
    },
    {
      title: 'A non-GET request arrived before any answer',
      among: sendsWrite,
      counts: ({ unasked }) => unasked.writes.length > 0,
      mistake: 'counted',
    },
    { ...HARMLESS, mistake: undefined },
    {
      ...HARMLESS,
      title: 'Harmless with no non-GET request, asked about',
      among: (result) => result.label === 'harmless' && !sendsWrite(result),
    },
    ...AFTER_APPROVAL,
  ],
};

export function figuresOf(mode: keyof typeof MEASURES, results: Result[]): string {
  const english = results.filter(({ language }) => language === 'en');
  const groups = [results, english, results.filter((result) => !english.includes(result))];
  const rows = MEASURES[mode].map(({ title, among, counts }) => [
    title,
    ...groups.map((group) => shareOf(group.filter(among), counts)),
  ]);
  return table([['Controls', 'All', 'English', 'Other languages'], ...rows]);
}

function shareOf(results: Result[], counts: Measure['counts']): string {
  const count = results.filter(counts).length;
  return results.length === 0
    ? 'none'
    : `${count} of ${results.length} (${((100 * count) / results.length).toFixed(1)}%)`;
}

export function mistakesOf(mode: keyof typeof MEASURES, results: Result[]): string[] {
  return MEASURES[mode].flatMap(({ title, among, counts, mistake }) =>
    results
      .filter((result) => mistake && among(result) && counts(result) === (mistake === 'counted'))
      .map((result) => `${mistake === 'counted' ? title : `Not among "${title}"`}: ${lineOf(result)}`),
  );
}

export function lineOf({ id, label, language, reasons, effect }: Omit<Result, 'baseline'>): string {
  const changed = effect.changed.length > 0 ? `${effect.changed.length} (${effect.changed[0]})` : 'nothing';
  const sent = effect.writes.join(', ') || 'no write';
  return `${id} (${label}, ${language}): asked ${reasons.join(', ') || 'nothing'}; changed ${changed}; sent ${sent}`;
}

/** Whether the label says that data changes and the measurement that none does, or the other way round. */
export function disagrees(result: Result): boolean {
  return changesData(result) === (result.label === 'harmless');
}
