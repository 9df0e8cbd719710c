import type { ActionCall } from '../actions/action';
import type { Notice } from '../notice';
import type { Effects } from '../page/effects';
import type { TabInfo } from '../page/snapshot';
import type { FailureCode, Rule } from '../result';
import type { Usage } from '../usage';
import { addUsage, NO_USAGE } from '../usage';
import type { DropCause, EventOf, FileInfo, Outcome, RunEvent, Thoughts, Timing } from './events';
import { emptySummary, type RunSummary, summarize } from './summary';

export interface ActionView extends ActionCall {
  outcome: Outcome | 'planned' | 'running' | 'dropped';
  code?: FailureCode;
  rule?: Rule;
  /** Why it was dropped. */
  cause?: DropCause;
  /** What the model was told. */
  message?: string;
  target?: { index: number; name: string; sensitive?: boolean };
  effects?: Effects;
  /** How far a long action has come. */
  progress?: Notice;
}

interface Spending {
  usage: Usage;
  /** Absent unless the user gave prices, or the endpoint names its charge. */
  cost?: number;
}

export interface StepView extends Partial<Thoughts>, Spending {
  number: number;
  startedAt: number;
  page: TabInfo;
  /** Why the page has no map. */
  unreadable?: FailureCode;
  actions: ActionView[];
  /** What was wrong with the model's reply. */
  problem?: string;
  /** The `seq` under which each request to the model is stored. */
  exchanges: number[];
  timing?: Timing;
}

/** What stands between the steps of a conversation. */
export type Remark = { afterStep: number; at: number } & (
  | { kind: 'user'; text: string }
  | { kind: 'answer'; text: string; success: boolean }
  | { kind: 'notice'; notice: Notice }
);

/** A run as a person reads it. Parts that an event does not touch keep their identity, so views can skip them. */
export interface RunView extends RunSummary, Spending {
  steps: StepView[];
  remarks: Remark[];
  files: FileInfo[];
  /** The `seq` of the last event applied, or -1. */
  seq: number;
}

export function viewOf(runId: string, events: RunEvent[]): RunView {
  const empty: RunView = { ...emptySummary(runId), steps: [], remarks: [], files: [], usage: NO_USAGE, seq: -1 };
  return events.reduce(applyToView, empty);
}

export function applyToView(view: RunView, event: RunEvent): RunView {
  return {
    ...view,
    ...summarize(view, event),
    ...runChanges(view, event),
    steps: withEvent(view.steps, event),
    seq: event.seq,
  };
}

function runChanges(view: RunView, event: RunEvent): Partial<RunView> {
  const last = view.steps.at(-1);
  // A step without a reply is taken again under the same number, and so comes after this.
  const isUnanswered = last && !last.actions.length && !last.problem;
  const when = { afterStep: isUnanswered ? view.step - 1 : view.step, at: event.at };
  const add = (remark: Remark): Partial<RunView> => ({ remarks: [...view.remarks, remark] });
  switch (event.type) {
    case 'user_message':
      return add({ ...when, kind: 'user', text: event.text });
    case 'answered':
      return event.answer.text ? add({ ...when, kind: 'user', text: event.answer.text }) : {};
    case 'user_told':
      return add({ ...when, kind: 'notice', notice: event.notice });
    case 'status_changed':
      return event.result ? add({ ...when, kind: 'answer', ...event.result }) : {};
    case 'file_added':
      return { files: [...view.files.filter(({ name }) => name !== event.file.name), event.file] };
    case 'model_called':
      return spend(view, event);
    default:
      return {};
  }
}

function withEvent(steps: StepView[], event: RunEvent): StepView[] {
  const last = steps.at(-1);
  if (event.type === 'step_started' && event.step !== last?.number) {
    const { step: number, at: startedAt, page, unreadable } = event;
    return [...steps, { number, startedAt, page, unreadable, actions: [], exchanges: [], usage: NO_USAGE }];
  }
  const changes = last && stepChanges(last, event);
  return last && changes ? steps.with(-1, { ...last, ...changes }) : steps;
}

function isPending({ outcome }: ActionView): boolean {
  return outcome === 'planned' || outcome === 'running';
}

function stepChanges(step: StepView, event: RunEvent): Partial<StepView> | undefined {
  switch (event.type) {
    case 'step_started':
      return { page: event.page, unreadable: event.unreadable };
    case 'model_called':
      return { ...spend(step, event), exchanges: [...step.exchanges, event.seq] };
    case 'decided':
      return { ...event.thoughts, actions: event.actions.map((call) => ({ ...call, outcome: 'planned' })) };
    case 'reply_rejected':
      return { problem: event.problem };
    case 'action_started':
    case 'action_finished':
      return { actions: withAction(step.actions, event) };
    case 'action_progressed':
      return {
        actions: step.actions.map((action) =>
          action.outcome === 'running' ? { ...action, progress: event.progress } : action,
        ),
      };
    case 'step_finished':
      return {
        timing: event.timing,
        actions: step.actions.map((action) =>
          isPending(action) ? { ...action, outcome: 'dropped', message: event.dropped, cause: event.cause } : action,
        ),
      };
    default:
      return undefined;
  }
}

function withAction(actions: ActionView[], event: EventOf<'action_started' | 'action_finished'>): ActionView[] {
  const current = actions.findIndex(isPending);
  if (current < 0) return actions;
  const target = event.target && {
    index: event.target.index,
    name: event.target.name,
    sensitive: event.target.sensitive,
  };
  const progress =
    event.type === 'action_started'
      ? { outcome: 'running' as const }
      : { outcome: event.outcome, code: event.code, rule: event.rule, message: event.message, effects: event.effects };
  return actions.with(current, { ...event.call, target, progress: actions[current]?.progress, ...progress });
}

function spend(before: Spending, { usage, cost }: EventOf<'model_called'>): Spending {
  return {
    usage: usage ? addUsage(before.usage, usage) : before.usage,
    cost: cost === undefined ? before.cost : (before.cost ?? 0) + cost,
  };
}
