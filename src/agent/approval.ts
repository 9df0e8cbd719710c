import type { Action, Targets } from '../actions/action';
import type { ActionCall } from '../actions/call';
import { type Notice, notice } from '../notice';
import type { Attempt } from '../page/attempt';
import { findCarriedText, mayCarry } from '../safety/carried-text';
import { assessRisk } from '../safety/risk';
import { hostOf } from '../safety/sites';
import { hashText, truncate } from '../text';
import { actionFingerprint } from './fingerprint';
import { guardsOf } from './guards';
import type { Approval } from './question';
import type { Run } from './run';

/** An action that has passed the fixed rules. */
export interface Intent extends Targets {
  action: Action;
  call: ActionCall;
  attempt: Attempt | undefined;
}

/** What the user must approve before this action runs, if anything. */
export async function approvalFor(run: Run, intent: Intent, signal: AbortSignal): Promise<Approval | undefined> {
  if (isBlindRepeat(run, intent)) return card(run, intent, notice('approval_repeat'));
  const reason = await reasonToAsk(run, intent, signal);
  const approval = reason && card(run, intent, reason);
  return approval && !run.log.state.allowances.includes(approval.allowance) ? approval : undefined;
}

/** Whatever the settings: the same action was cut off earlier, and doing it twice could matter or nothing shows what it did. */
function isBlindRepeat(run: Run, intent: Intent): boolean {
  const { state } = run.log;
  const { attempt, target } = intent;
  if (!attempt || attempt.kind === 'type' || !state.uncertain.length) return false;
  const matters =
    assessRisk(attempt) !== undefined || Boolean(target?.form && (target.form.submits || attempt.kind === 'keys'));
  // Redacted like the logged action, so that the two fingerprints agree.
  const fingerprint = actionFingerprint(
    guardsOf(run.settings()).vault.redactDeep({ call: intent.call, target, onto: intent.onto }),
  );
  return state.uncertain.some(
    ({ action, page }) =>
      action === fingerprint && (matters || (attempt.kind !== 'navigate' && page === state.pageFingerprint)),
  );
}

async function reasonToAsk(
  run: Run,
  { action, call, attempt }: Intent,
  signal: AbortSignal,
): Promise<Notice | undefined> {
  const { approvals } = run.settings();
  if (approvals === 'never') return undefined;
  if (attempt) {
    const carried = await carriedText(run, attempt);
    if (carried) return carried;
    const risk = assessRisk(await withLink(run, attempt, signal));
    if (risk) return notice(`risk_${risk}`);
  }
  if (call.params.ask_approval === true) return notice('approval_model');
  const acts = action.attempt ? attempt !== undefined : action.effect === 'changes';
  return approvals === 'always' && acts ? notice('approval_always') : undefined;
}

/** Opening a link's address is judged like a click on it. */
async function withLink(run: Run, attempt: Attempt, signal: AbortSignal): Promise<Attempt> {
  if (attempt.kind !== 'navigate') return attempt;
  const controls = await run.clock.measure('pageMs', () => run.browser.listControls(signal));
  const address = attempt.url.replace(/#.*/, '');
  const links = controls.ok
    ? controls.value.filter(({ attributes }) => attributes.href === attempt.url || attributes.href === address)
    : [];
  return { ...attempt, link: links.find((link) => assessRisk({ ...attempt, link })) };
}

function outgoingOf(attempt: Attempt, pageUrl: string): { outgoing: string; destinationUrl: string } | undefined {
  switch (attempt.kind) {
    case 'navigate':
      return { outgoing: attempt.url, destinationUrl: attempt.url };
    case 'type':
      return { outgoing: attempt.text, destinationUrl: attempt.target.frameUrl };
    case 'select':
      return attempt.target.tag === 'select'
        ? undefined
        : { outgoing: attempt.option, destinationUrl: attempt.target.frameUrl };
    case 'keys':
      return { outgoing: attempt.keys, destinationUrl: attempt.target?.frameUrl ?? pageUrl };
    case 'dialog':
      return attempt.text ? { outgoing: attempt.text, destinationUrl: pageUrl } : undefined;
    default:
      return undefined;
  }
}

async function carriedText(run: Run, attempt: Attempt): Promise<Notice | undefined> {
  const { userTexts, visited } = run.log.state;
  const journey = outgoingOf(attempt, run.browser.currentTab().url);
  if (!journey || !mayCarry({ ...journey, userTexts, visitedUrls: visited })) return undefined;
  const carried = findCarriedText({ ...journey, userTexts, readings: await run.store.readReadings() });
  return carried && notice('approval_carried', { text: truncate(carried.text, 80), from: carried.from });
}

function card(run: Run, intent: Intent, reason: Notice): Approval {
  const { call, attempt, target } = intent;
  const pageUrl = run.browser.currentTab().url;
  const site = hostOf(attempt?.kind === 'navigate' ? attempt.url : (target?.frameUrl ?? pageUrl));
  const control =
    attempt?.kind === 'navigate'
      ? attempt.url
      : attempt?.kind === 'dialog'
        ? attempt.dialog.message
        : (target?.name ?? '');
  return {
    kind: 'approval',
    reason,
    call,
    site,
    control,
    context: truncate(target?.context.dialog || (target?.context.row.join(' · ') ?? ''), 300),
    values: valuesOf(intent),
    key: hashText(JSON.stringify([site, control, target?.index, actionFingerprint(intent)])),
    allowance: hashText(
      JSON.stringify([
        site,
        call.name,
        reason.code,
        attempt?.kind === 'navigate' ? control.replace(/[?#].*/, '') : control,
      ]),
    ),
  };
}

function valuesOf({ attempt, target }: Intent): Approval['values'] {
  const label = target?.name ?? '';
  if (attempt?.kind === 'type') return [{ label, value: attempt.target.sensitive ? '••••' : attempt.text }];
  if (attempt?.kind === 'upload') return [{ label, value: attempt.fileName }];
  if (attempt?.kind === 'dialog') return attempt.text ? [{ label, value: attempt.text }] : [];
  const chosen = attempt?.kind === 'select' ? [{ label, value: attempt.option }] : [];
  const fields = target?.form?.fields ?? (target?.value ? [{ label, value: target.value }] : []);
  const others = fields.filter((field) => field.value && !(chosen.length && field.label === label));
  return [...chosen, ...others.map(({ label, value }) => ({ label, value }))];
}
