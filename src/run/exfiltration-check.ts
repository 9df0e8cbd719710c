import { type Notice, notice } from '../notice';
import type { Operation } from '../page/operation';
import { findExfiltration, mayExfiltrate, outgoingText } from '../policy/exfiltration';
import { truncate } from '../text';
import type { Run } from './run';

export async function exfiltrationBy(run: Run, operation: Operation): Promise<Notice | undefined> {
  const { userTexts, visited, typed } = run.log.state;
  const goesOn = operation.kind === 'type' && operation.partial && operation.target.index === typed.index;
  const outgoing = goesOn ? `${outgoingText(operation)}\n${typed.text}${operation.text}` : outgoingText(operation);
  const frameUrl = 'target' in operation ? operation.target?.frameUrl : undefined;
  const destinationUrl = operation.kind === 'navigate' ? operation.url : (frameUrl ?? run.browser.currentTab().url);
  if (!outgoing || !mayExfiltrate({ destinationUrl, userTexts, visitedUrls: visited })) return undefined;
  const leak = findExfiltration({ outgoing, destinationUrl, userTexts, readings: await run.store.readReadings() });
  return leak && notice('approval_carried', { text: truncate(leak.text, 80), from: leak.from });
}
