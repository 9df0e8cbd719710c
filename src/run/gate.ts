import { type Action, type ActionContext, leavesTrace, needsPage, type Report, type Targets } from '../actions/action';
import type { ActionCall } from '../actions/call';
import { extract } from '../agent/extraction';
import { rememberReading } from '../agent/observe';
import { whyNoPicture } from '../agent/screenshot';
import { validateCall } from '../agent/validate';
import { approvalFor } from '../policy/approval';
import { clear } from '../policy/check';
import { failure, ok, type Result } from '../result';
import { quote } from '../text';
import type { Outcome } from './events';
import type { Question } from './question';
import type { Run } from './session';

export type Verdict = { question: Question } | { outcome: Exclude<Outcome, 'ok'> } | { outcome: 'ok'; report: Report };

/**
 * Every action passes here, whoever proposed it.
 * After a question the same call comes back and is checked from the start, on the page as it is then.
 */
export async function passGate(run: Run, proposed: ActionCall, signal: AbortSignal): Promise<Verdict> {
  const { log, browser } = run;
  let targets: Targets = {};
  const refuse = (message: string, outcome: Exclude<Outcome, 'ok'> = 'failed'): Verdict => {
    log.record({ type: 'action_finished', call: proposed, ...targets, outcome, message });
    return { outcome };
  };

  const valid = validateCall(proposed, log.state.vision);
  if (!valid.ok) return refuse(valid.error.message);
  const { action, call } = valid.value;
  const { question: asked, answer } = log.state.answered ?? {};

  const resolved = await resolveTargets(run, action, call, signal);
  if (resolved.ok) targets = resolved.value;
  if (answer && (asked?.kind === 'approval' ? !answer.approved : answer.approved === false)) {
    const words = answer.text ? ` They said: ${quote(answer.text, 2000)}` : '';
    return refuse(`the user denied this. Do not try it again or another way.${words}`, 'denied');
  }
  if (!resolved.ok) return refuse(resolved.error.message);

  const operation = action.operation?.(call.params, { ...targets, browser, searchUrl: run.settings().searchUrl });
  const cleared = clear(run.settings(), action, call, operation);
  if (!cleared.ok) return refuse(cleared.error.message);
  if (operation?.kind === 'navigate') operation.url = cleared.value;
  const approval = await approvalFor(run, { action, call, operation, ...targets }, signal);
  if (approval && !(asked?.kind === 'approval' && asked.key === approval.key)) return { question: approval };
  if (action.question && !answer) return { question: { kind: 'ask', text: action.question(call.params) } };

  signal.throwIfAborted();
  log.record({ type: 'action_started', call, ...targets });
  try {
    // If the worker dies from here on, the next one must know that this may have happened.
    if (leavesTrace(action)) await log.flush();
    signal.throwIfAborted();
  } catch (error) {
    refuse('not run: the run was interrupted');
    throw error;
  }

  const context = contextFor(run, { cleared: cleared.value, reply: answer?.text ?? '', signal });
  const acted = await run.clock.measure('pageMs', () => action.run(call.params, context));
  if (!acted.ok) return refuse(acted.error.message);
  const { message, effects, keep } = acted.value;
  if (effects?.unconfirmed) return refuse(message, 'unknown');
  const seq = log.record({ type: 'action_finished', call, ...targets, outcome: 'ok', message, effects, keep });
  const holdsPageText = effects ? effects.toasts?.length || effects.dialog : needsPage(action);
  if (holdsPageText) rememberReading(run, seq, message);
  return { outcome: 'ok', report: acted.value };
}

async function resolveTargets(
  run: Run,
  action: Action,
  call: ActionCall,
  signal: AbortSignal,
): Promise<Result<Targets>> {
  const dialog = run.browser.openDialog();
  if (dialog && needsPage(action) && action.name !== 'handle_dialog') {
    return failure('dialog_open', `A ${dialog.kind} dialog blocks the page. Answer it with handle_dialog first.`);
  }
  const obstacle = action.needsVision ? await whyNoPicture(run) : undefined;
  if (obstacle) return failure('unavailable', obstacle);

  const targets: Targets = {};
  const refs = action.refs?.(call.params) ?? {};
  for (const role of ['target', 'onto'] as const) {
    const ref = refs[role];
    if (ref === undefined) continue;
    const facts = await run.clock.measure('pageMs', () => run.browser.describe(ref, signal));
    if (facts.ok) targets[role] = facts.value;
    else if (typeof ref === 'number') return facts;
  }
  return ok(targets);
}

function contextFor(run: Run, given: Pick<ActionContext, 'cleared' | 'reply' | 'signal'>): ActionContext {
  return {
    ...given,
    browser: run.browser,
    extract: (goal, document, firstPart) => extract(run, { goal, document, firstPart }, given.signal),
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
