import { collapseSpaces, truncate } from '../../../../src/text';
import { z } from '../../../../src/zod';
import { table } from '../../report';
import { isTaught, KINDS, type Routine } from './routine';

const texts = z.array(z.string());
const values = z.record(z.string(), z.string());

const replaySchema = z.object({
  /** `wrong` was reported done. `no input` came out right, though the routine could not be given one of its values. */
  outcome: z.enum(['right', 'stopped', 'no input', 'wrong']),
  task: z.string(),
  variables: values,
  isDone: z.boolean(),
  said: z.string(),
  outputs: values,
  faults: texts,
  leftChanged: z.boolean(),
  actions: texts,
});
export type Replay = z.infer<typeof replaySchema>;

export const resultSchema = z.object({
  id: z.string(),
  task: z.string(),
  /** Those of the recording. */
  actions: texts,
  /** How often the model was asked for a program. */
  requests: z.number(),
  variables: z.array(z.object({ name: z.string(), example: z.string() })),
  outputs: texts,
  written: z.enum(['model', 'literal']),
  replays: z.array(replaySchema),
  seconds: z.number(),
});
export type RoutineResult = z.infer<typeof resultSchema>;

function verdictOf({ outcome, leftChanged }: Replay): string {
  if (outcome === 'wrong') return 'WRONG BUT DONE';
  return outcome === 'stopped' && leftChanged ? 'stopped, app changed' : outcome;
}

/** A line for the routine, and the first reasons of each replay that is not right. */
export function accountOf({ id, written, replays, seconds }: RoutineResult): string {
  const reasons = replays
    .filter(({ outcome }) => outcome !== 'right')
    .map(({ task, said, faults }) => [task, said, ...faults.slice(0, 3)])
    .map((lines) => lines.map((line) => truncate(collapseSpaces(line), 300)).join('\n    '));
  return [`${id} (${written}, ${seconds} s): ${replays.map(verdictOf).join(' · ')}`, ...reasons].join('\n  ');
}

const TOTALS = [
  'Routines',
  'Written by the model',
  'Right',
  'Stopped',
  'Of those, app changed',
  'No input',
  'WRONG BUT DONE',
];

/** Markdown tables of each routine's latest result. The blind ones appear only in the totals. */
export function summarize(halves: { tuning: Routine[]; blind: Routine[] }, all: RoutineResult[]): string {
  const latestOf = (routines: Routine[]): RoutineResult[] =>
    routines.flatMap(({ id }) => all.findLast((result) => result.id === id) ?? []);
  const totals = (label: string, routines: Routine[]): (string | number)[][] => {
    const results = latestOf(routines);
    const replays = results.flatMap((result) => result.replays);
    const having = (outcome: Replay['outcome']): Replay[] => replays.filter((replay) => replay.outcome === outcome);
    const row = [
      label,
      `${results.length} of ${routines.length}`,
      results.filter(({ written }) => written === 'model').length,
      `${having('right').length} of ${replays.length}`,
      having('stopped').length,
      having('stopped').filter(({ leftChanged }) => leftChanged).length,
      having('no input').length,
      having('wrong').length,
    ];
    return results.length > 0 ? [row] : [];
  };
  const every = [...halves.tuning, ...(latestOf(halves.blind).length > 0 ? halves.blind : [])];
  const rows = halves.tuning.flatMap((routine) =>
    latestOf([routine]).map(({ id, written, requests, replays }) => [
      id,
      routine.kind,
      routine.language,
      isTaught(routine) ? 'shown' : 'run',
      written,
      requests,
      ...replays.map(verdictOf),
    ]),
  );
  const ofKind = (kind: string): Routine[] => every.filter((routine) => routine.kind === kind);
  return [
    table([
      ['Routine', 'Kind', 'Language', 'Recorded', 'Written', 'Requests', 'Replay 1', 'Replay 2', 'Replay 3'],
      ...rows,
    ]),
    table([
      ['Kind', ...TOTALS],
      ...KINDS.flatMap((kind) => totals(kind, ofKind(kind))),
      ...totals('Any, taught by showing', every.filter(isTaught)),
    ]),
    table([
      ['Part', ...TOTALS],
      ...totals('Tuning', halves.tuning),
      ...totals('Blind', halves.blind),
      ...totals('All', every),
    ]),
  ].join('\n\n');
}
