import { type ActionCall, isCallOf } from '../actions/action';
import { done } from '../actions/done';
import { actionFingerprint } from '../actions/fingerprint';
import { actionNamed, gestureOf } from '../actions/registry';
import type { OptionMatch } from '../page/browser';
import { urlAfter } from '../page/effects';
import { hasPlaceholder } from '../page/typed-secret';
import { type Grant, withoutScope } from '../policy/grants';
import { pairsIn, type SitePair } from '../policy/site-pairs';
import { originOf } from '../url';
import {
  type Answer,
  type EventOf,
  type FileInfo,
  isLive,
  type Level,
  type Question,
  type RunEvent,
  type RunResult,
} from './events';
import { applyToProgress, NO_PROGRESS, type Progress } from './progress';
import { emptySummary, type RunSummary, summarize } from './summary';

/** A step that has its reply, and is not finished. */
interface OpenStep {
  remaining: ActionCall[];
  /** The results of its actions so far. */
  finished?: EventOf<'action_finished'>[];
  inFlight?: EventOf<`${Level}_started`>;
  /** An action that has run, and whose requests wait for the user. */
  stopped?: EventOf<`${Level}_started`>;
  /** A composite action that has begun. `held`: its call that the user is asked about. */
  ongoing?: {
    started: EventOf<'action_started'>;
    latest?: EventOf<'subaction_started'>;
    held?: ActionCall;
    wasPaused?: boolean;
  };
  /** What a routine has kept for its action. */
  learnt?: string;
  optionMatch?: OptionMatch;
  failure?: { kind: 'reply' | 'action'; message: string };
}

/** All that the loop knows, folded from the run's events, so that a new worker goes on where the last one died. */
export interface RunState {
  summary: RunSummary;
  seq: number;
  date: string;
  vision: boolean;
  progress: Progress;
  /** The task, unless a client wrote it, and all that the user has said since. */
  userTexts: string[];
  /** The user has spoken since the model's request was written. */
  unreadMessage: boolean;
  /** The latest step that got a reply. A step cut off before its reply is taken again. */
  lastReplied: number;
  /** `maxSteps` counts from here: a follow-up or a continuation has its own allowance. */
  turnStart: number;
  open?: OpenStep;
  /** From an accepted `done`, until the run's status says so. */
  result?: RunResult;
  failuresInRow: number;
  lastFailure?: OpenStep['failure'];
  /** Answers refused in a row because the page had changed. */
  staleAnswers: number;
  pageFingerprint: string;
  documentKey?: string;
  nextIndex: number;
  /** The origins of the pages seen. */
  visited: string[];
  /** Of the tabs that the user started the run in or added to it. */
  chosenHosts: string[];
  /** Where the user has let text go, for the rest of the run. */
  approvedPairs: SitePair[];
  /** The user's answer to the latest question, until an action uses it. */
  answered?: { question: Question; answer: Answer };
  grants: Grant[];
  /** The keys of the actions' requests that the user was asked about. A new worker must still stop their retries. */
  stoppedRequests: string[];
  /** The run's tabs in the order that they joined it. */
  tabOrder: number[];
  /** Actions that were cut off, each with the page that it was tried on. */
  uncertain: { action: string; page: string }[];
  /** Where secrets were typed. */
  secretFields: { url: string; documentKey?: string; index?: number }[];
  /** The end of what the latest actions have typed into one field. */
  typed: { index?: number; text: string };
  files: FileInfo[];
  tokensSpent: number;
  /** What had been spent when the user last let the run pass its cap. */
  tokensAllowed: number;
}

export function stateOf(runId: string, events: RunEvent[]): RunState {
  return events.reduce(applyToState, {
    summary: emptySummary(runId),
    seq: -1,
    date: '',
    vision: false,
    progress: NO_PROGRESS,
    userTexts: [],
    unreadMessage: false,
    lastReplied: 0,
    turnStart: 0,
    failuresInRow: 0,
    staleAnswers: 0,
    pageFingerprint: '',
    nextIndex: 1,
    visited: [],
    chosenHosts: [],
    approvedPairs: [],
    grants: [],
    stoppedRequests: [],
    tabOrder: [],
    uncertain: [],
    secretFields: [],
    typed: { text: '' },
    files: [],
    tokensSpent: 0,
    tokensAllowed: 0,
  });
}

export function applyToState(state: RunState, event: RunEvent): RunState {
  return {
    ...state,
    seq: event.seq,
    summary: summarize(state.summary, event),
    grants: grantsAfter(state, event),
    progress: applyToProgress(state.progress, event),
    ...changesFrom(state, event),
  };
}

function changesFrom(state: RunState, event: RunEvent): Partial<RunState> {
  switch (event.type) {
    case 'started':
      return {
        date: event.date,
        vision: event.vision,
        userTexts: event.client ? [] : [event.task],
        secretFields: event.secretPages ?? [],
      };
    case 'user_message':
      return { userTexts: [...state.userTexts, event.text], unreadMessage: true, result: undefined };
    case 'tabs_changed':
      // After a restart the run has no tabs, and counting starts again.
      return { tabOrder: event.tabIds.length ? event.tabIds.reduce(including, state.tabOrder) : [] };
    case 'sites_chosen':
      return { chosenHosts: event.hosts.reduce(including, state.chosenHosts) };
    case 'file_added':
      // A file keeps its place, on which its table's name may depend.
      return { files: [...new Map([...state.files, event.file].map((file) => [file.name, file])).values()] };
    case 'step_started':
      return {
        pageFingerprint: event.fingerprint,
        documentKey: event.documentKey,
        nextIndex: event.nextIndex,
        unreadMessage: false,
        answered: undefined,
        visited: [originOf(event.page.url), ...(event.frameOrigins ?? [])].reduce(including, state.visited),
      };
    case 'model_called':
      return { tokensSpent: state.tokensSpent + (event.usage ? event.usage.input + event.usage.output : 0) };
    case 'decided':
      return {
        open: { remaining: event.actions, learnt: event.replayed?.learnt, optionMatch: event.replayed?.option },
        lastReplied: state.summary.step,
        // The limits are on the model. A routine has an end of its own, and leaves the model all of its allowance.
        ...(event.replayed && { turnStart: state.summary.step, failuresInRow: 0, progress: NO_PROGRESS }),
      };
    case 'reply_rejected':
      return {
        open: { remaining: [], failure: { kind: 'reply', message: event.problem } },
        lastReplied: state.summary.step,
      };
    case 'action_started':
      if (actionNamed(event.call.name)?.composite)
        return { open: state.open && { ...state.open, ongoing: { started: event } }, answered: undefined };
      return {
        open: state.open && { ...state.open, inFlight: event, stopped: undefined },
        answered: undefined,
        secretFields: withSecretField(state, event),
        typed: withTyped(state, event),
      };
    case 'action_finished':
      return afterAction(state, event);
    case 'subaction_started':
      return {
        open: withOngoing(state.open, { latest: event, wasPaused: false }, { inFlight: event, stopped: undefined }),
        answered: undefined,
      };
    case 'subaction_finished':
      return {
        open: withOngoing(state.open, { held: undefined }, { inFlight: undefined, stopped: undefined }),
        answered: undefined,
        visited: visitedAfter(state, event),
      };
    case 'subaction_held':
      return { open: withOngoing(state.open, { held: event.call }) };
    case 'step_finished':
      return {
        open: undefined,
        failuresInRow: state.open?.failure ? state.failuresInRow + 1 : 0,
        lastFailure: state.open?.failure,
        staleAnswers: isStaleAnswer(state.open) ? state.staleAnswers + 1 : 0,
      };
    case 'asked':
      return afterQuestion(state, event.question);
    case 'answered':
      return state.summary.question ? afterAnswer(state, state.summary.question, event.answer) : {};
    case 'status_changed':
      if (event.status === 'done') return { result: undefined };
      if (event.status === 'paused') return { open: withOngoing(state.open, { wasPaused: true }) };
      return event.status === 'running' && !isLive(state.summary.status)
        ? { turnStart: state.lastReplied, failuresInRow: 0, progress: NO_PROGRESS }
        : {};
    default:
      return {};
  }
}

function withOngoing(
  open: OpenStep | undefined,
  changes: Partial<OpenStep['ongoing']>,
  others?: Partial<OpenStep>,
): OpenStep | undefined {
  return open?.ongoing ? { ...open, ...others, ongoing: { ...open.ongoing, ...changes } } : open;
}

/** A later action of the list may read the page before any step does. */
function visitedAfter({ visited }: RunState, { effects }: EventOf<`${Level}_finished`>): string[] {
  const url = urlAfter(effects);
  return url ? including(visited, originOf(url)) : visited;
}

/** An answer that follows an action on the page was put back for that action's sake. */
function isStaleAnswer(open: OpenStep | undefined): boolean {
  return isCallOf(done, open?.remaining[0]) && !open.finished?.some(({ effects }) => effects);
}

function grantsAfter({ grants, summary: { question } }: RunState, event: RunEvent): Grant[] {
  switch (event.type) {
    case 'started':
      return (event.allowances ?? []).map((allowance) => ({ scope: 'run', allowance }));
    case 'decided':
      return [...grants, ...(event.replayed?.allowed ?? []).map((reason): Grant => ({ scope: 'step', reason }))];
    case 'answered': {
      const given = withoutScope(grants, 'once');
      if (question?.kind !== 'approval' || !event.answer.approved) return given;
      given.push({ scope: 'once', key: question.key });
      if (event.answer.always) given.push({ scope: 'run', allowance: question.allowance });
      return given;
    }
    case 'subaction_finished':
      return withoutScope(grants, 'once');
    case 'action_finished':
    case 'step_finished':
      return withoutScope(grants, 'once', 'step');
    default:
      return grants;
  }
}

function afterAction(state: RunState, event: EventOf<'action_finished'>): Partial<RunState> {
  const { call, outcome, message } = event;
  return {
    visited: visitedAfter(state, event),
    open: {
      remaining: state.open?.remaining.slice(1) ?? [],
      finished: [...(state.open?.finished ?? []), event],
      failure: outcome === 'failed' ? { kind: 'action', message } : undefined,
    },
    answered: undefined,
    result: isCallOf(done, call) && outcome === 'ok' ? call.params : undefined,
    uncertain:
      outcome === 'unknown'
        ? [...state.uncertain, { action: actionFingerprint(event), page: state.pageFingerprint }]
        : state.uncertain,
  };
}

/** A question in the middle of an action is about its requests. */
function afterQuestion({ open, stoppedRequests }: RunState, question: Question): Partial<RunState> {
  if (!open?.inFlight || question.kind !== 'approval') return {};
  return {
    open: { ...open, inFlight: undefined, stopped: open.inFlight },
    stoppedRequests: (question.requests ?? []).map(({ key }) => key).reduce(including, stoppedRequests),
  };
}

function afterAnswer(state: RunState, question: Question, answer: Answer): Partial<RunState> {
  if (question.kind === 'token_cap') return { tokensAllowed: state.tokensSpent };
  return {
    answered: { question, answer },
    approvedPairs:
      question.kind === 'approval' && answer.approved
        ? [...state.approvedPairs, ...pairsIn(question.reason)]
        : state.approvedPairs,
    // A site named in a refusal is not one that the user wants to go to.
    userTexts: answer.text && answer.approved !== false ? [...state.userTexts, answer.text] : state.userTexts,
  };
}

function withTyped({ typed }: RunState, { call, target }: EventOf<'action_started'>): RunState['typed'] {
  if (gestureOf(call.name) !== 'type') return typed;
  const earlier = typed.index === target?.index ? typed.text : '';
  return { index: target?.index, text: `${earlier}${call.params.text}`.slice(-100) };
}

function withSecretField(state: RunState, { call, target }: EventOf<'action_started'>): RunState['secretFields'] {
  if (!target || gestureOf(call.name) !== 'type' || !hasPlaceholder(String(call.params.text)))
    return state.secretFields;
  return [...state.secretFields, { url: state.summary.url, documentKey: state.documentKey, index: target.index }];
}

function including<Item>(list: Item[], item: Item): Item[] {
  return list.includes(item) ? list : [...list, item];
}
