import { mayCauseRequests, type ResolvedAction } from '../actions/action';
import { actionFingerprint } from '../actions/fingerprint';
import { type Notice, notice } from '../notice';
import type { ElementInfo } from '../page/element-info';
import type { Operation } from '../page/operation';
import { type Approval, approvalCard } from '../policy/approval-card';
import { covers, equivalentReasons } from '../policy/grants';
import { policyOf } from '../policy/policy';
import { assessRisk, assessRiskAmong, dependsOnOtherControls } from '../policy/risk';
import { isUnanswered } from '../result';
import { isWebUrl } from '../url';
import { exfiltrationBy, exfiltrationOfFile } from './exfiltration-check';
import type { RunLog } from './log';
import { unlessApproved } from './reapproval';
import type { Run } from './run';

const REMEMBERED_LINKS = 1000;

// Not stored: without them, a new worker judges an address by its words and by the text in it.
const linksByRun = new WeakMap<RunLog, ElementInfo[]>();

/**
 * What the user must approve before this action runs, if anything: each reason to ask needs a grant of its own. Otherwise,
 * whether they have approved what it does, and so the requests that it will send.
 */
export async function approvalFor(
  run: Run,
  resolved: ResolvedAction,
  signal: AbortSignal,
): Promise<{ question: Approval } | { approved: boolean }> {
  const { grants } = run.log.state;
  const reasons = isBlindRepeat(run, resolved)
    ? [notice('approval_repeat')]
    : await reasonsToAsk(run, resolved, signal);
  const cardFor = (reason: Notice): Approval => approvalCard(resolved, reason, run.browser.currentTab().url);
  const isGranted = (card: Approval): boolean => grants.some((grant) => covers(grant, card));
  const unanswered = reasons.find((reason) => !equivalentReasons(reason).map(cardFor).some(isGranted));
  const question = unanswered && (await unlessApproved(run, resolved, cardFor(unanswered), signal));
  if (question) return { question };
  const waived = grants.flatMap((grant) => (grant.scope === 'step' ? grant.reason : []));
  // Leave to carry text to a site is none to write there.
  return { approved: [...reasons.map(({ code }) => code), ...waived].some((code) => code !== 'approval_carried') };
}

/** The same action was cut off earlier, and doing it twice could matter or nothing shows what it did. */
function isBlindRepeat(run: Run, { call, target, onto, operation }: ResolvedAction): boolean {
  const { state } = run.log;
  if (!operation || (operation.kind === 'type' && !operation.partial) || !state.uncertain.length) return false;
  const matters =
    assessRisk(operation) !== undefined || Boolean(target?.form && (target.form.submits || operation.kind === 'keys'));
  // A choice shows its own state and a link only moves, but a plain button or a key can do anything.
  const mayActUnseen =
    operation.kind === 'keys' ||
    operation.kind === 'type' ||
    (operation.kind === 'click' && target?.role !== 'link' && target?.checked === undefined);
  // Redacted like the logged action, so that the two fingerprints agree.
  const fingerprint = actionFingerprint(policyOf(run.settings()).vault.redactDeep({ call, target, onto }));
  return state.uncertain.some(
    ({ action, page }) => action === fingerprint && (matters || (mayActUnseen && page === state.pageFingerprint)),
  );
}

async function reasonsToAsk(
  run: Run,
  { action, call, operation }: ResolvedAction,
  signal: AbortSignal,
): Promise<Notice[]> {
  const { approvals } = run.settings();
  if (approvals === 'never') return [];
  const found = operation ? await dangersOf(run, operation, signal) : [];
  if (action.sendsFile) found.push(...(await exfiltrationOfFile(run, action.sendsFile(call.params))));
  if (call.params.ask_approval === true) found.push(notice('approval_model'));
  if (approvals === 'writes' && found.every(({ code }) => code === 'approval_carried')) {
    // The browser's own pages refuse the debugger, which is attached on the way from one to a site.
    const isLeaving = operation?.kind === 'navigate' && !isWebUrl(run.browser.currentTab().url);
    if (mayCauseRequests(action) && !isLeaving && !(await run.browser.seesWrites(signal)))
      found.push(notice('approval_unwatched'));
  }
  if (found.length > 0) return found;
  const acts = action.operation ? operation !== undefined : action.effect === 'changes';
  return approvals === 'always' && acts ? [notice('approval_always')] : [];
}

async function dangersOf(run: Run, operation: Operation, signal: AbortSignal): Promise<Notice[]> {
  const { controls = [], unanswered } = dependsOnOtherControls(operation) ? await seenControls(run, signal) : {};
  // The page wrote a link's address, so the model has put nothing into it.
  const isLink = operation.kind === 'navigate' && controls.some(({ attributes }) => attributes.href === operation.url);
  const leaks = isLink ? [] : await exfiltrationBy(run, operation);
  const risk = assessRiskAmong(operation, controls);
  return [...leaks, ...(risk ? [notice(`risk_${risk}`)] : unanswered ? [notice('approval_unchecked')] : [])];
}

/** The controls of this page, and the links of the pages that the run has left by opening an address. */
async function seenControls(
  run: Run,
  signal: AbortSignal,
): Promise<{ controls?: ElementInfo[]; unanswered?: boolean }> {
  const listed = await run.clock.measure('pageMs', () => run.browser.listControls(signal, true));
  const here = listed.ok ? listed.value : [];
  const addresses = new Set(here.map(({ attributes }) => attributes.href));
  const earlier = (linksByRun.get(run.log) ?? []).filter(({ attributes }) => !addresses.has(attributes.href));
  const controls = [...here, ...earlier];
  linksByRun.set(run.log, controls.filter(({ attributes }) => attributes.href).slice(0, REMEMBERED_LINKS));
  return { controls, unanswered: !listed.ok && isUnanswered(listed.error) };
}
