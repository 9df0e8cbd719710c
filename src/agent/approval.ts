import { type Notice, notice } from '../notice';
import type { Attempt } from '../page/attempt';
import type { ElementFacts } from '../page/element-facts';
import { parseKeys } from '../page/keys';
import { findCarriedText, mayCarry } from '../safety/carried-text';
import { assessRisk, assessRiskAmong, dependsOnOtherControls } from '../safety/risk';
import { truncate } from '../text';
import { approvalCard, type Intent } from './approval-card';
import { actionFingerprint } from './fingerprint';
import { guardsOf } from './guards';
import type { Approval } from './question';
import type { Run } from './run';
import { seenControls } from './seen-controls';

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
  const { attempt, target } = intent;
  if (!attempt || attempt.kind === 'type' || !state.uncertain.length) return false;
  const matters =
    assessRisk(attempt) !== undefined || Boolean(target?.form && (target.form.submits || attempt.kind === 'keys'));
  // A choice shows its own state and a link only moves, but a plain button or a key can do anything.
  const mayActUnseen =
    attempt.kind === 'keys' || (attempt.kind === 'click' && target?.role !== 'link' && target?.checked === undefined);
  // Redacted like the logged action, so that the two fingerprints agree.
  const fingerprint = actionFingerprint(
    guardsOf(run.settings()).vault.redactDeep({ call: intent.call, target, onto: intent.onto }),
  );
  return state.uncertain.some(
    ({ action, page }) => action === fingerprint && (matters || (mayActUnseen && page === state.pageFingerprint)),
  );
}

/** Each reason is allowed for the rest of a run on its own. */
async function reasonsToAsk(run: Run, { action, call, attempt }: Intent, signal: AbortSignal): Promise<Notice[]> {
  const { approvals } = run.settings();
  if (approvals === 'never') return [];
  const found = attempt ? await dangersOf(run, attempt, signal) : [];
  if (call.params.ask_approval === true) found.push(notice('approval_model'));
  if (found.length > 0) return found;
  const acts = action.attempt ? attempt !== undefined : action.effect === 'changes';
  return approvals === 'always' && acts ? [notice('approval_always')] : [];
}

async function dangersOf(run: Run, attempt: Attempt, signal: AbortSignal): Promise<Notice[]> {
  const controls = dependsOnOtherControls(attempt) ? await seenControls(run, signal) : [];
  // The page wrote a link's address, so the model has put nothing into it.
  const isLink = attempt.kind === 'navigate' && controls.some(({ attributes }) => attributes.href === attempt.url);
  const carried = isLink ? undefined : await carriedText(run, attempt);
  const risk = assessRiskAmong(attempt, controls);
  return [...(carried ? [carried] : []), ...(risk ? [notice(`risk_${risk}`)] : [])];
}

/** With what the field holds already, since keys can spell a text over several actions. */
function textAfterKeys(keys: string, field: ElementFacts | undefined): string {
  const strokes = parseKeys(keys);
  const typed = strokes.ok ? strokes.value.map(({ text }) => text ?? '').join('') : '';
  return typed.trim() ? (field?.value ?? '') + typed : '';
}

function outgoingOf(attempt: Attempt): string | undefined {
  switch (attempt.kind) {
    case 'navigate':
      return attempt.url;
    case 'type':
    case 'dialog':
      return attempt.text;
    case 'select':
      // Choosing in a list that is not native may type the option into it.
      return attempt.target.tag === 'select' ? undefined : attempt.option;
    case 'keys':
      return textAfterKeys(attempt.keys, attempt.target);
    default:
      return undefined;
  }
}

async function carriedText(run: Run, attempt: Attempt): Promise<Notice | undefined> {
  const { userTexts, visited } = run.log.state;
  const outgoing = outgoingOf(attempt);
  const frameUrl = 'target' in attempt ? attempt.target?.frameUrl : undefined;
  const destinationUrl = attempt.kind === 'navigate' ? attempt.url : (frameUrl ?? run.browser.currentTab().url);
  if (!outgoing || !mayCarry({ destinationUrl, userTexts, visitedUrls: visited })) return undefined;
  const carried = findCarriedText({ outgoing, destinationUrl, userTexts, readings: await run.store.readReadings() });
  return carried && notice('approval_carried', { text: truncate(carried.text, 80), from: carried.from });
}
