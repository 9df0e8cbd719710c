import {
  type ActionCall,
  type ActionContext,
  leavesTrace,
  needsPage,
  type Report,
  type ResolvedAction,
  relianceOf,
  type TargetedCall,
} from '../actions/action';
import { validateCall } from '../actions/registry';
import { ignoredNote, unknownParams } from '../actions/unknown-params';
import { checkPolicy } from '../policy/check';
import { policyOf } from '../policy/policy';
import { type Failure, failure, ok, type Result } from '../result';
import { quote } from '../text';
import { approvalFor } from './approval';
import { type EventOf, failedAction, type Question } from './events';
import type { ModelServices, Run } from './run';
import { checkScreenshot } from './screenshots';

export type Performed = { question: Question } | { finished: EventOf<'action_finished'>; report?: Report };

/**
 * Every action passes here, whoever proposed it: validate, resolve the target, policy, record the intent, act, record
 * the result. After a question the same call comes back and is checked from the start, on the page as it is then.
 */
export async function passGate(
  run: Run,
  proposed: ActionCall,
  signal: AbortSignal,
  services?: ModelServices,
): Promise<Performed> {
  const { log } = run;
  let targeted: TargetedCall = { call: proposed };
  const refuse = (why: Failure): Performed => ({ finished: log.record(failedAction(targeted, why)) });

  const valid = validateCall(proposed, log.state.vision);
  if (!valid.ok) return refuse(valid.error);
  const { question: asked, answer } = log.state.answered ?? {};

  const found = await resolve(run, valid.value, signal, services);
  if (found.ok) targeted = { call: found.value.call, target: found.value.target, onto: found.value.onto };
  if (answer && (asked?.kind === 'approval' ? !answer.approved : answer.approved === false)) {
    const words = answer.text ? ` They said: ${quote(answer.text, 2000)}` : '';
    return refuse({ code: 'denied', message: `the user denied this. Do not try it again or another way.${words}` });
  }
  if (!found.ok) return refuse(found.error);

  const resolved = found.value;
  const { action, call, operation } = resolved;
  // Keys go to the focus, so an index beside them is harmless only if it names that.
  const { index } = unknownParams(action, proposed);
  if (typeof index === 'number' && relianceOf(action, call.params) === 'focus' && index !== resolved.target?.index) {
    const message = `${call.name} has no parameter "index", and [${index}] does not have the focus. Click it first.`;
    return refuse({ code: 'invalid', message });
  }
  const checked = checkPolicy(policyOf(run.settings()), resolved);
  if (!checked.ok) return refuse(checked.error);
  if (operation?.kind === 'navigate') operation.url = checked.value;
  const approval = await approvalFor(run, resolved, signal);
  if (approval) return { question: approval };
  if (action.question && !answer) return { question: { kind: 'ask', text: action.question(call.params) } };

  signal.throwIfAborted();
  log.record({ type: 'action_started', ...targeted });
  try {
    // If the worker dies from here on, the next one must know that this may have happened.
    if (leavesTrace(action)) await log.flush();
    signal.throwIfAborted();
  } catch (error) {
    refuse({ code: 'interrupted', message: 'not run: the run was interrupted' });
    throw error;
  }

  const context = contextFor(
    run,
    { checkedInput: checked.value, target: resolved.target, reply: answer?.text ?? '', signal },
    services,
  );
  const acted = await run.clock.measure('pageMs', () => action.run(call.params, context));
  if (!acted.ok) return refuse(acted.error);
  const { effects, keep } = acted.value;
  const message = ignoredNote(action, proposed) + acted.value.message;
  if (effects?.unconfirmed) return refuse({ code: 'unconfirmed', message });
  const finished = log.record({ type: 'action_finished', ...targeted, outcome: 'ok', message, effects, keep });
  return { finished, report: acted.value };
}

async function resolve(
  run: Run,
  { action, call }: ResolvedAction,
  signal: AbortSignal,
  services?: ModelServices,
): Promise<Result<ResolvedAction>> {
  const dialog = run.browser.openDialog();
  if (dialog && needsPage(action) && action.gesture !== 'dialog') {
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
    else if (typeof ref === 'number') return element;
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
    files: {
      names: run.log.state.fileNames,
      read: (name) => run.store.readFile(name),
      async save(file): Promise<void> {
        await run.store.saveFile(file);
        run.log.record({ type: 'file_added', file: { name: file.name, size: file.size, origin: 'saved' } });
      },
    },
  };
}
