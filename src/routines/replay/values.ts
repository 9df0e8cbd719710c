// The steps that take no action: they read, work out, choose and report.
import { notice } from '../../notice';
import { fail, ok } from '../../result';
import { runFiles } from '../../run/files';
import { shownFrom } from '../../run/sources';
import { truncate } from '../../text';
import { describeStep } from '../describe-step';
import { blockerOn } from '../evidence';
import { evaluate, type RunSelect, test } from '../expression';
import type { Locator } from '../locator';
import type { ComputeStep, IfStep, OutputStep, ReadStep, Source } from '../procedure';
import { actionSteps, branchOf } from '../program';
import { parsed, type Read, textFrom, textOfControl, type Unread } from '../reading';
import { fill } from '../template';
import { locate } from './find-targets';
import type { PageWatcher } from './page-watcher';
import { actionStepAt, after } from './position';
import { expectsLogin, moveTo, type Progress, pauseFor, type Turn, tell } from './turn';

export function selectIn({ session, signal }: Turn): RunSelect {
  return (sql) => runFiles(session.run).query(sql, true, signal);
}

export function failedExpression(detail: string): Progress {
  return { mismatch: { problem: 'expression', detail: truncate(detail.replace(/ The run has.*/s, ''), 200) } };
}

export function unread(turn: Turn, watcher: PageWatcher, why: Unread): Progress {
  if (why.problem === 'unparsed') return { mismatch: { problem: 'unparsed', detail: truncate(why.text, 80) } };
  const blocker = blockerOn(watcher.page, expectsLogin(turn));
  if (blocker) return { halt: pauseFor(blocker, turn) };
  return { mismatch: { problem: why.problem === 'missing' ? 'unread' : 'ambiguous' } };
}

/** What a routine has read may no more go to another site unasked than what a model has. */
export async function noteRead({ session }: Turn, watcher: PageWatcher, texts: string[]): Promise<void> {
  const pieces = [shownFrom(watcher.page.current.url, texts.join('\n'))];
  await (await session.run.store.shownText()).add({ pieces });
}

/** `nearly`: a control that is only like the recorded one will do. */
export async function textAt(turn: Turn, watcher: PageWatcher, from: Source, nearly: boolean): Promise<Read> {
  if (from.in !== 'control') return textFrom(from, await watcher.whole(), turn.at.values);
  const match = locate(turn, watcher, from.target, await watcher.controls());
  if (!match.found) return fail({ problem: match.problem });
  return match.exact || nearly ? ok(textOfControl(match.found)) : fail({ problem: 'missing' });
}

function give(turn: Turn, name: string, value: string): Progress {
  turn.session.log.record({ type: 'routine_value', name, value });
  tell(turn, notice('routine_note_value', { name, value: truncate(value, 200) }));
  return moveTo(turn, after(turn.at, turn.at.next));
}

export function read(turn: Turn, watcher: PageWatcher, step: ReadStep): Promise<Progress> {
  return watcher.waitFor<Progress>(0, async ({ settled, over }) => {
    const value = parsed(await textAt(turn, watcher, step.from, settled), step);
    // A field or a cell may be drawn before its value has come.
    if (value.ok && (value.value || settled)) {
      await noteRead(turn, watcher, [value.value]);
      return give(turn, step.name, value.value);
    }
    const isFinal = !value.ok && (value.error.problem === 'missing' && !watcher.page.map?.blocker ? over : settled);
    return isFinal ? unread(turn, watcher, value.error) : undefined;
  });
}

export async function compute(turn: Turn, watcher: PageWatcher, step: ComputeStep): Promise<Progress> {
  const results = await evaluate(selectIn(turn), step.sql, [turn.at.values]);
  if (!results.ok) return failedExpression(results.error.message);
  const value = parsed(ok(results.value[0] ?? ''), { type: step.type, mark: '.' });
  return value.ok ? give(turn, step.name, value.value) : unread(turn, watcher, value.error);
}

export function output(turn: Turn, { name, value }: OutputStep): Progress {
  turn.session.log.record({ type: 'routine_value', name, value: fill(value, turn.at.values), isOutput: true });
  return moveTo(turn, after(turn.at, turn.at.next));
}

/** A control counts as absent once the other way's first control is there, or the page has had its time. */
function shows(turn: Turn, watcher: PageWatcher, step: IfStep, wanted: Locator, otherWay: number): Promise<boolean> {
  const other = actionStepAt(turn.at, otherWay)?.target;
  return watcher.waitFor(0, async ({ settled }) => {
    const controls = await watcher.controls();
    const match = locate(turn, watcher, wanted, controls);
    if (match.found || match.problem === 'ambiguous') return true;
    // The first control of a detour, such as a search field, is there all along.
    const isOtherWay = step.steps.length > 0 && other && locate(turn, watcher, other, controls).found;
    return isOtherWay || settled ? false : undefined;
  });
}

export async function branch(turn: Turn, watcher: PageWatcher, step: IfStep): Promise<Progress> {
  const { steps, next, values } = turn.at;
  const way = (holds: boolean): number => (steps[next] ? branchOf(steps[next], next, holds) : next + 1);
  const { condition } = step;
  // If the step before went as in the repair, the write that the repair added is due, and may not be skipped.
  if (
    turn.at.isOtherWay &&
    !step.otherwise.length &&
    'shows' in condition &&
    actionSteps(step.steps).some(({ commits }) => commits)
  )
    return moveTo(turn, way(true));
  if ('shows' in condition) return moveTo(turn, way(await shows(turn, watcher, step, condition.shows, way(false))));
  const results = await test(selectIn(turn), condition.sql, [values]);
  if (!results.ok) return failedExpression(results.error.message);
  const holds = results.value[0] === true;
  tell(
    turn,
    notice(holds ? 'routine_note_true' : 'routine_note_false', { step: describeStep(step, turn.word, values) }),
  );
  return moveTo(turn, way(holds));
}
