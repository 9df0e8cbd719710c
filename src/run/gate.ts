import {
  type ActionCall,
  type ActionContext,
  asStored,
  leavesTrace,
  mayCauseRequests,
  needsPage,
  type Report,
  type ResolvedAction,
  relianceOf,
  type TargetedCall,
} from '../actions/action';
import { validateCall } from '../actions/registry';
import { ignoredNote, unknownParams } from '../actions/unknown-params';
import { isAboutRequests } from '../policy/approval-card';
import { checkPolicy } from '../policy/check';
import { policyOf } from '../policy/policy';
import { type Failure, failure, isUnanswered, ok, type Result } from '../result';
import { quote } from '../text';
import { approvalFor } from './approval';
import { dropJournals, NO_COMPOSER, runComposite, type Suspension } from './composite';
import { type EventOf, failedAction, type Level } from './events';
import { runFiles } from './files';
import type { ModelServices, Run } from './run';
import { checkScreenshot } from './screenshots';
import {
  askAboutWrites,
  denial,
  isAsItWas,
  mayRepeat,
  sendApproved,
  settleLateWrites,
  withheldNote,
} from './stopped-writes';

export type Performed = Suspension | { finished: EventOf<`${Level}_finished`>; report?: Report };

/** An action that has passed every check. */
interface Cleared {
  resolved: ResolvedAction;
  checkedInput: string;
  /** The user's reply to the action's own question. */
  reply?: string;
}

/**
 * Every action passes here, whoever proposed it: validate, resolve the target, policy, record the intent, act, record
 * the result. After a question the same call comes back and is checked from the start, on the page as it is then.
 */
export async function passGate(
  run: Run,
  proposed: ActionCall,
  signal: AbortSignal,
  services?: ModelServices,
  level: Level = 'action',
): Promise<Performed> {
  const { log } = run;
  const { stopped, ongoing } = log.state.open ?? {};
  if (ongoing && level === 'action') return compose(run, proposed, ongoing.started, signal, services);
  let targeted: TargetedCall = { call: proposed, target: stopped?.target, onto: stopped?.onto };
  const refuse = (why: Failure): Performed => ({ finished: log.record(failedAction(targeted, why, level)) });

  const valid = validateCall(proposed, log.state.vision);
  if (!valid.ok) return refuse(valid.error);
  const { question: asked, answer } = log.state.answered ?? {};
  const words = answer?.text ? ` They said: ${quote(answer.text, 2000)}` : '';
  const granted = isAboutRequests(asked) ? asked : undefined;
  if (granted && !answer?.approved) return refuse(denial(run, granted, words));
  if (granted?.next === 'late') {
    const settled = await settleLateWrites(run, granted, signal);
    if (!settled.ok) return refuse(settled.error);
  }
  const mayAsk = !answer && !run.browser.openDialog();
  const late = mayAsk && askAboutWrites(run, run.requests.cause?.resolved ?? valid.value, 'late');
  if (late) return { question: late };

  const found = await resolve(run, valid.value, signal, services);
  if (found.ok && !stopped) targeted = asStored(found.value);
  if (answer && (asked?.kind === 'approval' ? !answer.approved : answer.approved === false))
    return refuse({ code: 'denied', message: `the user denied this. Do not try it again or another way.${words}` });
  const cleared = found.ok ? check(run, found.value, proposed) : found;

  const finish = (resolved: ResolvedAction, acted: Result<Report>): Performed => {
    const cause = mayCauseRequests(resolved.action) ? run.requests.cause : undefined;
    const repeats = cause && !stopped && mayRepeat(cause, acted);
    const question = cause && askAboutWrites(run, resolved, repeats ? 'repeat' : 'send');
    if (question) return { question };
    const withheld = cause ? withheldNote(cause) : '';
    if (!acted.ok) return refuse({ ...acted.error, message: acted.error.message + withheld });
    const { effects, keep, sources } = acted.value;
    const message = ignoredNote(resolved.action, proposed) + acted.value.message + withheld;
    if (effects?.unconfirmed) return refuse({ code: 'unconfirmed', message });
    const finished = log.record<`${Level}_finished`>({
      type: `${level}_finished`,
      ...targeted,
      outcome: 'ok',
      message,
      effects,
      keep,
      sources,
    });
    return { finished, report: acted.value };
  };

  if (granted && stopped && (cleared.ok || cleared.error.code !== 'blocked')) {
    const repeats = granted.next === 'repeat' && cleared.ok && isAsItWas(run, stopped, cleared.value.resolved.target);
    const resolved = repeats ? cleared.value.resolved : (run.requests.cause?.resolved ?? valid.value);
    await recordIntent(run, resolved, { ...targeted, approvedRequest: true }, level, signal);
    const repeat = repeats ? () => act(run, cleared.value, signal, services) : undefined;
    return finish(resolved, await sendApproved(run, granted, resolved, repeat, signal));
  }

  if (!cleared.ok) return refuse(cleared.error);
  const { resolved } = cleared.value;
  const { action, call } = resolved;
  const approval = await approvalFor(run, resolved, signal);
  if ('question' in approval) return approval;
  const reply = asked?.kind === 'ask' ? answer : undefined;
  if (action.question && !reply) return { question: { kind: 'ask', text: action.question(call.params) } };

  await recordIntent(run, resolved, targeted, level, signal);
  if (action.composite) return compose(run, proposed, targeted, signal, services);
  const acting = (): Promise<Result<Report>> => act(run, { ...cleared.value, reply: reply?.text }, signal, services);
  return finish(resolved, await (mayCauseRequests(action) ? run.requests.watch(resolved, approval, acting) : acting()));
}

/** Runs a composite action that has passed the gate, or goes on with it. Each of its own actions passes the gate too. */
async function compose(
  run: Run,
  proposed: ActionCall,
  { call, target }: TargetedCall,
  signal: AbortSignal,
  services?: ModelServices,
): Promise<Performed> {
  const valid = validateCall(proposed, run.log.state.vision);
  if (!valid.ok) return { finished: run.log.record(failedAction({ call, target }, valid.error)) };
  const { action, call: checked } = valid.value;
  const context = contextFor(run, { checkedInput: '', target, reply: '', signal }, services);
  const acted = await runComposite(
    run,
    (inner) => passGate(run, inner, signal, services, 'subaction'),
    (composer) => run.clock.measure('pageMs', () => action.run(checked.params, { ...context, composer })),
  );
  if (!('ok' in acted)) return acted;
  signal.throwIfAborted();
  const { pageTexts: _pageTexts, ...told } = acted.ok ? acted.value : { message: '', pageTexts: [] };
  const message = ignoredNote(action, proposed) + told.message;
  const finished = run.log.record(
    acted.ok
      ? { type: 'action_finished', call, target, outcome: 'ok', ...told, message }
      : failedAction({ call, target }, acted.error),
  );
  await dropJournals(run);
  return { finished, report: acted.ok ? acted.value : undefined };
}

/** The rules that no answer can lift. */
function check(run: Run, resolved: ResolvedAction, proposed: ActionCall): Result<Cleared> {
  const { action, call, operation } = resolved;
  // Keys go to the focus, so an index beside them is harmless only if it names that.
  const { index } = unknownParams(action, proposed);
  if (typeof index === 'number' && relianceOf(action, call.params) === 'focus' && index !== resolved.target?.index)
    return failure(
      'invalid',
      `${call.name} has no parameter "index", and [${index}] does not have the focus. Click it first.`,
    );
  const checked = checkPolicy(policyOf(run.settings()), resolved);
  if (!checked.ok) return checked;
  if (operation?.kind === 'navigate') operation.url = checked.value;
  return ok({ resolved, checkedInput: checked.value });
}

async function recordIntent(
  { log }: Run,
  { action }: ResolvedAction,
  intent: TargetedCall & { approvedRequest?: boolean },
  level: Level,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  log.record({ type: `${level}_started`, ...intent });
  try {
    // If the worker dies from here on, the next one must know that this may have happened.
    if (leavesTrace(action) || intent.approvedRequest) await log.flush();
    signal.throwIfAborted();
  } catch (error) {
    log.record(failedAction(intent, { code: 'interrupted', message: 'not run: the run was interrupted' }, level));
    throw error;
  }
}

function act(
  run: Run,
  { resolved: { action, call, target }, checkedInput, reply = '' }: Cleared,
  signal: AbortSignal,
  services?: ModelServices,
): Promise<Result<Report>> {
  const context = contextFor(run, { checkedInput, target, reply, signal }, services);
  return run.clock.measure('pageMs', () => action.run(call.params, context));
}

async function resolve(
  run: Run,
  { action, call }: ResolvedAction,
  signal: AbortSignal,
  services?: ModelServices,
): Promise<Result<ResolvedAction>> {
  const dialog = run.browser.openDialog();
  const escapesLoop = dialog?.again && action.gesture === 'load';
  if (dialog && needsPage(action) && action.gesture !== 'dialog' && !escapesLoop) {
    return failure('dialog_open', `A ${dialog.kind} dialog blocks the page. Answer it with handle_dialog first.`);
  }
  if (action.needsVision) {
    const allowed = await checkScreenshot(run, services);
    if (!allowed.ok) return allowed;
  }

  const resolved: ResolvedAction = { action, call };
  const refs = action.refs?.(call.params) ?? {};
  for (const role of ['target', 'onto'] as const) {
    const ref = refs[role];
    if (ref === undefined) continue;
    const element = await run.clock.measure('pageMs', () => run.browser.describe(ref, signal));
    if (element.ok) resolved[role] = element.value;
    // A page that gave no answer may still have a control there, which would go unjudged.
    else if (typeof ref === 'number' || isUnanswered(element.error)) return element;
  }
  resolved.operation = action.operation?.(call.params, { ...resolved, dialog, searchUrl: run.settings().searchUrl });
  return ok(resolved);
}

function contextFor(
  run: Run,
  given: Pick<ActionContext, 'checkedInput' | 'target' | 'reply' | 'signal'>,
  services?: ModelServices,
): ActionContext {
  return {
    ...given,
    browser: run.browser,
    extract: async (...request) =>
      services?.extract(...request, given.signal) ?? failure('unavailable', 'This needs a model. Use find_text.'),
    files: runFiles(run),
    optionMatch: run.log.state.open?.optionMatch,
    composer: NO_COMPOSER,
  };
}
