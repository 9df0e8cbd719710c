import { type Notice, notice } from '../notice';
import type { Operation } from '../page/operation';
import { type Exfiltration, findExfiltration, outgoingText, sourceHostOf } from '../policy/exfiltration';
import { type SiteChoices, whatMayGoTo } from '../policy/site-pairs';
import { truncate } from '../text';
import { hostOf } from '../url';
import { sourcesOfFile } from './files';
import type { Run } from './run';

/** Comparing more with all that the model has read would hold up the step. */
const LARGEST_COMPARED_BYTES = 100_000;

/** A file carries text of its sources, though the model may have seen none of it, and whatever the model wrote into it. */
async function carriedByFile(
  run: Run,
  name: string,
  destinationUrl: string,
  choices: SiteChoices,
): Promise<Exfiltration[]> {
  const info = run.log.state.files.find((file) => file.name === name);
  const { pieces } = await run.store.shownText();
  // A replay that calls no model does only what the user saved.
  if (!info || pieces.length === 0) return [];
  const isWritten = info.origin === 'saved';
  const isCompared = isWritten && info.size <= LARGEST_COMPARED_BYTES;
  const file = isCompared ? await run.store.readFile(name) : undefined;
  const written = file ? findExfiltration({ outgoing: await file.text(), destinationUrl }, pieces, choices) : [];
  const possible = isWritten && !isCompared ? pieces.flatMap(({ hosts }) => hosts) : [];
  const mayGo = whatMayGoTo(sourceHostOf(destinationUrl), choices);
  const barred = [...new Set([...sourcesOfFile(info), ...possible])].filter((host) => !mayGo(host, true));
  return [...written, ...barred.map((from) => ({ text: name, from }))];
}

function choicesOf(run: Run): SiteChoices {
  const { userTexts, chosenHosts, approvedPairs } = run.log.state;
  return { userTexts, chosenHosts, approvedPairs, searchHost: hostOf(run.settings().searchUrl) };
}

function reasonsOf(carried: Exfiltration[], destinationUrl: string): Notice[] {
  return carried.map(({ text, from }) =>
    notice('approval_carried', { text: truncate(text, 80), from, to: sourceHostOf(destinationUrl) }),
  );
}

async function carriedBy(run: Run, operation: Operation, destinationUrl: string): Promise<Exfiltration[]> {
  const { typed } = run.log.state;
  const choices = choicesOf(run);
  if (operation.kind === 'upload') {
    // The user gave the file for this task, and the upload's own question names it and the site.
    const isAttached = run.log.state.files.some(
      ({ name, origin }) => name === operation.fileName && origin === 'attached',
    );
    return isAttached ? [] : carriedByFile(run, operation.fileName, destinationUrl, choices);
  }
  const goesOn = operation.kind === 'type' && operation.partial && operation.target.index === typed.index;
  const outgoing = goesOn ? `${outgoingText(operation)}\n${typed.text}${operation.text}` : outgoingText(operation);
  return outgoing ? findExfiltration({ outgoing, destinationUrl }, (await run.store.shownText()).pieces, choices) : [];
}

/** A reason to ask for each site whose text the operation takes where the user has not let it go. */
export async function exfiltrationBy(run: Run, operation: Operation): Promise<Notice[]> {
  const frameUrl = 'target' in operation ? operation.target?.frameUrl : undefined;
  const destinationUrl = operation.kind === 'navigate' ? operation.url : (frameUrl ?? run.browser.currentTab().url);
  return reasonsOf(await carriedBy(run, operation, destinationUrl), destinationUrl);
}

/** The same for a file whose content goes to the current site, as its addresses do when they are opened. */
export async function exfiltrationOfFile(run: Run, name: string): Promise<Notice[]> {
  const { url } = run.browser.currentTab();
  return reasonsOf(await carriedByFile(run, name, url, choicesOf(run)), url);
}
