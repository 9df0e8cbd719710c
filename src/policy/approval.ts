import { seenControls } from '../agent/seen-controls';
import { type Notice, notice } from '../notice';
import type { ElementInfo } from '../page/element-info';
import { parseKeys } from '../page/keys';
import type { Operation } from '../page/operation';
import { actionFingerprint } from '../run/fingerprint';
import type { Approval } from '../run/question';
import type { Run } from '../run/session';
import { truncate } from '../text';
import { approvalCard, type Intent } from './approval-card';
import { findExfiltration, mayCarry } from './exfiltration';
import { policyOf } from './policy';
import { assessRisk, assessRiskAmong, dependsOnOtherControls } from './risk';

/** What the user must approve before this action runs, if anything. */
export async function approvalFor(run: Run, intent: Intent, signal: AbortSignal): Promise<Approval | undefined> {
  const card = (reason: Notice): Approval => approvalCard(intent, reason, run.browser.currentTab().url);
  if (isBlindRepeat(run, intent)) return card(notice('approval_repeat'));
  const cards = (await reasonsToAsk(run, intent, signal)).map(card);
  const { allowances, open } = run.log.state;
  return cards.find(
    ({ allowance, reason }) => !allowances.includes(allowance) && !open?.allowed?.includes(reason.code),
  );
}

/** Whatever the settings: the same action was cut off earlier, and doing it twice could matter or nothing shows what it did. */
function isBlindRepeat(run: Run, intent: Intent): boolean {
  const { state } = run.log;
  const { operation, target } = intent;
  if (!operation || operation.kind === 'type' || !state.uncertain.length) return false;
  const matters =
    assessRisk(operation) !== undefined || Boolean(target?.form && (target.form.submits || operation.kind === 'keys'));
  // A choice shows its own state and a link only moves, but a plain button or a key can do anything.
  const mayActUnseen =
    operation.kind === 'keys' ||
    (operation.kind === 'click' && target?.role !== 'link' && target?.checked === undefined);
  // Redacted like the logged action, so that the two fingerprints agree.
  const fingerprint = actionFingerprint(
    policyOf(run.settings()).vault.redactDeep({ call: intent.call, target, onto: intent.onto }),
  );
  return state.uncertain.some(
    ({ action, page }) => action === fingerprint && (matters || (mayActUnseen && page === state.pageFingerprint)),
  );
}

/** Each reason is allowed for the rest of a run on its own. */
async function reasonsToAsk(run: Run, { action, call, operation }: Intent, signal: AbortSignal): Promise<Notice[]> {
  const { approvals } = run.settings();
  if (approvals === 'never') return [];
  const found = operation ? await dangersOf(run, operation, signal) : [];
  if (call.params.ask_approval === true) found.push(notice('approval_model'));
  if (found.length > 0) return found;
  const acts = action.operation ? operation !== undefined : action.effect === 'changes';
  return approvals === 'always' && acts ? [notice('approval_always')] : [];
}

async function dangersOf(run: Run, operation: Operation, signal: AbortSignal): Promise<Notice[]> {
  const controls = dependsOnOtherControls(operation) ? await seenControls(run, signal) : [];
  // The page wrote a link's address, so the model has put nothing into it.
  const isLink = operation.kind === 'navigate' && controls.some(({ attributes }) => attributes.href === operation.url);
  const carried = isLink ? undefined : await carriedText(run, operation);
  const risk = assessRiskAmong(operation, controls);
  return [...(carried ? [carried] : []), ...(risk ? [notice(`risk_${risk}`)] : [])];
}

/** With what the field holds already, since keys can spell a text over several actions. */
function textAfterKeys(keys: string, field: ElementInfo | undefined): string {
  const strokes = parseKeys(keys);
  const typed = strokes.ok ? strokes.value.map(({ text }) => text ?? '').join('') : '';
  return typed.trim() ? (field?.value ?? '') + typed : '';
}

function outgoingOf(operation: Operation): string | undefined {
  switch (operation.kind) {
    case 'navigate':
      return operation.url;
    case 'type':
    case 'dialog':
      return operation.text;
    case 'select':
      // Choosing in a list that is not native may type the option into it.
      return operation.target.tag === 'select' ? undefined : operation.option;
    case 'keys':
      return textAfterKeys(operation.keys, operation.target);
    default:
      return undefined;
  }
}

async function carriedText(run: Run, operation: Operation): Promise<Notice | undefined> {
  const { userTexts, visited } = run.log.state;
  const outgoing = outgoingOf(operation);
  const frameUrl = 'target' in operation ? operation.target?.frameUrl : undefined;
  const destinationUrl = operation.kind === 'navigate' ? operation.url : (frameUrl ?? run.browser.currentTab().url);
  if (!outgoing || !mayCarry({ destinationUrl, userTexts, visitedUrls: visited })) return undefined;
  const carried = findExfiltration({ outgoing, destinationUrl, userTexts, readings: await run.store.readReadings() });
  return carried && notice('approval_carried', { text: truncate(carried.text, 80), from: carried.from });
}
