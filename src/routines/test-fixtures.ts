import type { Effects } from '../page/effects';
import type { ElementInfo } from '../page/element-info';
import type { PageRow } from '../page/snapshot';
import type { EventBody, RunEvent } from '../run/events';
import { migrateReading } from '../run/migrations';
import type { Procedure } from './procedure';
import { type RecordedRun, recordedRun, recordLiterally } from './record/record';

type Parts = Partial<Omit<ElementInfo, 'context'>> & Partial<ElementInfo['context']>;

let nextIndex = 1;

export function control(
  role: string,
  name: string,
  { row = [], heading = '', dialog = '', landmark = '', ...rest }: Parts = {},
): ElementInfo {
  return {
    index: nextIndex++,
    tag: { link: 'a', textbox: 'input', combobox: 'select', checkbox: 'input' }[role] ?? role,
    role,
    name,
    attributes: {},
    editable: role === 'textbox',
    sensitive: false,
    frameUrl: 'https://app.test/',
    framePath: [],
    context: { row, heading, dialog, landmark },
    ...rest,
  };
}

export interface Move {
  name: string;
  params?: Record<string, unknown>;
  target?: ElementInfo;
  outcome?: 'ok' | 'failed';
  effects?: Effects;
  /** The page before the action, written as a page map. */
  page?: string;
  rows?: PageRow[];
}

export const type = (label: string, text: string, more: Partial<Move> = {}): Move => ({
  name: 'input_text',
  params: { text },
  target: control('textbox', label),
  ...more,
});
export const click = (target: ElementInfo, more: Partial<Move> = {}): Move => ({
  name: 'click_element',
  target,
  ...more,
});
export const answer = (text: string, page?: string): Move => ({ name: 'done', params: { text, success: true }, page });

/** Records a successful run of one action a step, begun on 15 March 2026. */
export function runOf(task: string, ...moves: Move[]): RecordedRun {
  const bodies: EventBody[] = [{ type: 'started', task, date: '', vision: false }];
  const readings = [];
  for (const [step, move] of (moves.at(-1)?.name === 'done' ? moves : [...moves, answer('Done.')]).entries()) {
    const { name, params = {}, target, outcome = 'ok', effects = { changed: true }, page, rows } = move;
    const { seq, content } = migrateReading(bodies.length, { url: '', text: page ?? '' });
    if (page || rows) readings.push({ seq, content: { ...content, rows } });
    bodies.push(
      { type: 'step_started', step, page: { id: 1, url: 'https://app.test/', title: '' }, fingerprint: '', nextIndex },
      {
        type: 'action_finished',
        call: { name, params },
        target,
        outcome,
        message: '',
        effects: name === 'done' ? undefined : effects,
      },
    );
  }
  bodies.push({ type: 'status_changed', status: 'done', result: { text: '', success: true } });
  const at = new Date(2026, 2, 15, 12).getTime();
  const result = recordedRun(
    bodies.map((body, seq): RunEvent => ({ ...body, seq, at })),
    readings,
  );
  if (!result.ok) throw new Error(result.error.code);
  return result.value;
}

export function recorded(task: string, ...moves: Move[]): Procedure {
  return recordLiterally(runOf(task, ...moves)).procedure;
}
