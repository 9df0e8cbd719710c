// What the gate does about writes that the request guard stopped: it asks, and then has the approved ones sent.

import { type Report, type ResolvedAction, reportEffects, type TargetedCall } from '../actions/action';
import { describeEffects } from '../actions/describe-effects';
import { notice } from '../notice';
import { type Effects, isFailure, type PageRequest, urlAfter } from '../page/effects';
import type { ElementInfo } from '../page/element-info';
import { type Approval, approvalCard, type RequestApproval } from '../policy/approval-card';
import { policyOf } from '../policy/policy';
import { allowanceFor, describeWrite, type StoppedRequest } from '../policy/requests/stopped-request';
import { type Failure, failure, ok, type Result } from '../result';
import { hashText } from '../text';
import { withoutTimes, wordingOf } from '../text/volatile';
import type { Cause } from './request-guard';
import type { Run } from './run';

/** More wait for a question of their own. */
const MOST_REQUESTS = 10;
const MAY_LOOK_DONE = 'The page may show the change all the same; reload to see what the site has.';
const WITHHELD = {
  analytics: 'what looked like analytics was not sent; if the action needs it, repeat it with ask_approval',
  denied: 'a request that the user denied was stopped again, so the site did not get it',
  again: 'the page sent an approved request once more, and that copy was stopped',
};

function nameRequests(requests: StoppedRequest[]): string {
  return [...new Set(requests.map(({ request }) => request))].join(', ');
}

/**
 * The question about the writes that were stopped and not asked about yet, if there are any. `next` says what an
 * approval leads to. `shown` is the action that the card names.
 */
export function askAboutWrites(run: Run, shown: ResolvedAction, next: Approval['next']): RequestApproval | undefined {
  const writes = run.requests.unasked().slice(0, MOST_REQUESTS);
  if (writes.length === 0) return undefined;
  run.requests.markAsked(writes);
  const settings = run.settings();
  const requests = writes.map((write) =>
    describeWrite(write, policyOf(settings).vault.redact, settings.alteredSecrets),
  );
  const reason = notice(next === 'late' ? 'approval_request_late' : 'approval_request');
  const card = approvalCard(shown, reason, run.browser.currentTab().url);
  const key = hashText(JSON.stringify([run.log.state.seq, requests]));
  const site = requests[0]?.site ?? card.site;
  // The requests say what is sent, and the fields near a button with no form may have no part in that.
  const values = shown.target?.form?.action === '' && requests.every(({ values }) => values) ? [] : card.values;
  // Without a basis, approving the requests cannot pass for approving the action.
  const superseded = {
    values,
    hidden: undefined,
    unlisted: values.length > 0 && card.unlisted ? { ...card.unlisted, hidden: 0 } : undefined,
    basis: undefined,
  };
  return { ...card, ...superseded, site, requests, next, key, allowance: allowanceFor(requests) };
}

/** Whether doing the action again would do nothing twice: it sent no other write, and left the page as it was. */
export function mayRepeat({ resolved, hasWritten }: Cause, acted: Result<Report>): boolean {
  const { operation } = resolved;
  if (hasWritten || !operation || !('target' in operation)) return false;
  if (operation.kind === 'type' && operation.partial) return false;
  const effects = acted.ok ? acted.value.effects : undefined;
  return !(effects?.removed || effects?.restructured || effects?.fields || effects?.dialog || urlAfter(effects));
}

/** All that decides what using the control does. An error message beside it does not, but a quantity may. */
function stateOfControl({ index, name, value, checked, attributes, context, form, selection }: ElementInfo): string {
  const figures = withoutTimes(context.row.join(' ')).match(/\d+/g);
  return JSON.stringify([
    index,
    wordingOf(name),
    value,
    checked,
    attributes.href,
    context.heading,
    figures,
    form?.fields,
    selection,
  ]);
}

export function isAsItWas(run: Run, before: TargetedCall | undefined, now: ElementInfo | undefined): boolean {
  if (!before?.target || !now) return false;
  return stateOfControl(before.target) === stateOfControl(policyOf(run.settings()).vault.redactDeep(now));
}

/** What the model should know of writes that were stopped without a question. */
export function withheldNote({ withheld }: Cause): string {
  return [...withheld].map((why) => `; ${WITHHELD[why]}`).join('');
}

export function denial(run: Run, { requests }: RequestApproval, words: string): Failure {
  run.requests.markDenied(requests.map(({ key }) => key));
  const others = run.requests.cause?.hasWritten ? ' Other requests of the action were sent.' : '';
  return {
    code: 'denied',
    message: `the user denied the page's request ${nameRequests(requests)}, so the site did not get it.${others} ${MAY_LOOK_DONE} Do not try it again or another way.${words}`,
  };
}

/** Lets the approved requests through for as long as `send` takes. */
async function withGrant<Value>(run: Run, keys: string[], send: () => Promise<Value>): Promise<Value> {
  run.requests.granted = keys;
  try {
    return await send();
  } finally {
    run.requests.granted = [];
  }
}

/** Has an action's approved requests sent: by `repeat`, so that the page gets the answers, or failing that as they are. */
export function sendApproved(
  run: Run,
  approval: RequestApproval,
  resolved: ResolvedAction,
  repeat: (() => Promise<Result<Report>>) | undefined,
  signal: AbortSignal,
): Promise<Result<Report>> {
  const { count } = resolved.call.params;
  const keys = approval.requests.flatMap(({ key }) =>
    Array<string>(repeat && typeof count === 'number' ? count : 1).fill(key),
  );
  const send = async (): Promise<Result<Report>> => {
    const isWatched = await run.browser.seesWrites(signal);
    const repeated = await (repeat ? repeat() : isWatched ? reloadFor(run, approval, signal) : undefined);
    // Without the debugger a request leaves unseen, and "not sent" would have the model send it twice.
    if (repeated && !(isWatched && (await run.browser.seesWrites(signal)))) return repeated;
    const { granted } = run.requests;
    const isSent = (key: string): boolean =>
      granted.filter((left) => left === key).length < keys.filter((one) => one === key).length;
    const unsent = repeated ? approval.requests.filter(({ key }) => !isSent(key)) : approval.requests;
    // If the page now sends something else, the user is asked about that in its place.
    if (repeated && (unsent.length === 0 || run.requests.unasked().length > 0)) return repeated;
    return sendStopped(run, unsent, signal);
  };
  return run.requests.watch(resolved, { again: true }, () => withGrant(run, [...keys], send));
}

/** A page that asks for its data as it loads stays empty unless it gets the answers itself. Undefined for other requests. */
async function reloadFor(
  run: Run,
  { requests }: RequestApproval,
  signal: AbortSignal,
): Promise<Result<Report> | undefined> {
  const { id, url } = run.browser.currentTab();
  const cameWithLoad = ({ key }: StoppedRequest): boolean =>
    run.requests
      .stoppedAs(key, 1)
      .some(
        ({ afterLoad, type, pageUrl, source }) =>
          afterLoad && type === 'script' && source.tabId === id && pageUrl === url,
      );
  if (run.requests.cause?.hasWritten || !requests.every(cameWithLoad)) return undefined;
  return run.clock.measure('pageMs', () => reportEffects(run.browser.reload(signal)));
}

async function sendStopped(run: Run, requests: StoppedRequest[], signal: AbortSignal): Promise<Result<Report>> {
  const answers: PageRequest[] = [];
  let effects: Effects = { changed: false };
  for (const [at, { key, request: name }] of requests.entries()) {
    const [request] = run.requests.stoppedAs(key, requests.slice(at).filter((other) => other.key === key).length);
    const left = run.requests.granted.length;
    const sent = request && (await run.clock.measure('pageMs', () => run.browser.resend(request, signal)));
    if (!sent?.ok || run.requests.granted.length === left) {
      const before =
        answers.length > 0 ? ` (before it: ${describeEffects({ changed: false, requests: answers })})` : '';
      const why = !sent
        ? 'it is no longer kept; do the action once more'
        : sent.ok
          ? 'the browser refused'
          : sent.error.message;
      return failure(
        'not_applied',
        `the user approved ${name}, but it was not sent: ${why}${before}. ${MAY_LOOK_DONE}`,
      );
    }
    answers.push(...(sent.value.requests ?? []));
    effects = { ...sent.value, requests: answers };
  }
  const unseen = effects.navigatedTo
    ? ''
    : ' The page did not get the answer, so it may show an error or an old state; reload to see what the site has.';
  return ok({
    message: `the page's request was held for the user's approval, and then sent: ${describeEffects(effects)}.${unseen}`,
    effects: { ...effects, resent: !effects.navigatedTo || undefined },
  });
}

/** Carries out the user's answer about writes that came between two actions. Fails if the next action should wait. */
export async function settleLateWrites(
  run: Run,
  approval: RequestApproval,
  signal: AbortSignal,
): Promise<Result<void>> {
  const keys = approval.requests.map(({ key }) => key);
  const sent = await withGrant(run, keys, () => sendStopped(run, approval.requests, signal));
  if (!sent.ok) return failure('interrupted', `not run: ${sent.error.message}`);
  const { message, effects } = sent.value;
  if (effects?.navigatedTo || effects?.requests?.some(isFailure)) return failure('interrupted', `not run: ${message}`);
  run.log.record({ type: 'model_told', text: `After an earlier action, ${message}` });
  return ok(undefined);
}
