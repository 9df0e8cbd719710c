import { type Notice, notice } from '../notice';
import type { Operation } from '../page/operation';
import { findExfiltration, outgoingText, sourceHostOf } from '../policy/exfiltration';
import { truncate } from '../text';
import { hostOf } from '../url';
import type { Run } from './run';

/** A reason to ask for each site whose text the operation takes where the user has not let it go. */
export async function exfiltrationBy(run: Run, operation: Operation): Promise<Notice[]> {
  const { userTexts, chosenHosts, approvedPairs, typed } = run.log.state;
  const goesOn = operation.kind === 'type' && operation.partial && operation.target.index === typed.index;
  const outgoing = goesOn ? `${outgoingText(operation)}\n${typed.text}${operation.text}` : outgoingText(operation);
  if (!outgoing) return [];
  const frameUrl = 'target' in operation ? operation.target?.frameUrl : undefined;
  const destinationUrl = operation.kind === 'navigate' ? operation.url : (frameUrl ?? run.browser.currentTab().url);
  const choices = { userTexts, chosenHosts, approvedPairs, searchHost: hostOf(run.settings().searchUrl) };
  const { pieces } = await run.store.shownText();
  return findExfiltration({ outgoing, destinationUrl }, pieces, choices).map(({ text, from }) =>
    notice('approval_carried', { text: truncate(text, 80), from, to: sourceHostOf(destinationUrl) }),
  );
}
