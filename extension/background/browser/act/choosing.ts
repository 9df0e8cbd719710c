import type { OptionMatch } from '../../../../src/page/browser';
import type { ChoiceReading, Dropdown, SeekStage } from '../../../../src/page/frame-acting';
import { fail, failure, ok, type Result } from '../../../../src/result';
import { quote } from '../../../../src/text';
import type { FramePath } from '../frames';
import { sendKeys } from './keyboard';
import { clickTarget } from './pointing';
import { settle } from './settle';
import type { TabAction } from './tab-action';
import { fill } from './writing';

const MAX_CLEARED = 100;
const SHOWN_LENGTH = 300;

/** The dropdown that an action works on. */
interface Place {
  action: TabAction;
  frame: FramePath;
  index: number;
  match?: OptionMatch;
}

/** Looks for `text` among a dropdown's options, or lists them. Opens the dropdown if it has to. */
async function seek(
  { action, frame, index, match }: Place,
  text: string | undefined,
  stage: SeekStage,
): Promise<Result<Dropdown>> {
  const found = await action.call(frame, 'seekOption', [index, text, stage, match]);
  if (!found.ok || found.value.state !== 'closed') return found;
  const opened = await clickTarget(action, frame, found.value.opener);
  if (!opened.ok) return opened;
  if (action.hasLeftPage) return failure('wrong_target', `[${index}] is not a dropdown: clicking it left the page`);
  return action.call(frame, 'seekOption', [index, text, 'opened', match]);
}

/** `seek`, which also tries the dropdown's search field. */
async function search(place: Place, text: string, stage: SeekStage): Promise<Result<Dropdown>> {
  const { action, frame, index } = place;
  const listed = await seek(place, text, stage);
  if (!listed.ok || listed.value.state !== 'missing' || !listed.value.searchable) return listed;
  const typed = await fill(action, frame, index, { text }, true);
  if (!typed.ok) return typed.error.code === 'not_applied' ? listed : typed;
  const found = await action.call(frame, 'seekOption', [index, text, 'searched', place.match]);
  // If the search leaves no options, the first failure says more: it lists them.
  return found.ok &&
    found.value.state === 'missing' &&
    found.value.reason.code !== 'ambiguous' &&
    listed.value.reason.code !== 'empty_list'
    ? listed
    : found;
}

export async function listOptions(action: TabAction, index: number): Promise<Result<string[]>> {
  const frame = await action.locate(index);
  if (!frame.ok) return frame;
  const found = await seek({ action, frame: frame.value, index }, undefined, 'first');
  if (!found.ok) return found;
  if (found.value.state === 'listed' && found.value.labels.length > 0) return ok(found.value.labels);
  return failure('no_option', `[${index}] shows no options; if it is a search field, type into it first`);
}

/** Clicks what `text` names, or all that is chosen if it is empty. */
async function choose(place: Place, text: string, stage: SeekStage): Promise<Result<unknown>> {
  const { action, frame } = place;
  const found = await search(place, text, stage);
  if (!found.ok) return found;
  const dropdown = found.value;
  if (dropdown.state === 'missing') return fail(dropdown.reason);
  // Opening the list is no effect of the choice.
  if (stage === 'first') action.effects = { changed: false, restructured: false };
  if (dropdown.state === 'several') return chooseEach(place, dropdown.texts, 'next');
  if (dropdown.state !== 'found') return ok(await settle(action, 'nothing'));
  return text === '' ? clear(place) : clickTarget(action, frame, 'option');
}

async function chooseEach(place: Place, texts: string[], stage: SeekStage): Promise<Result<unknown>> {
  for (const [at, text] of texts.entries()) {
    if (at > 0 && place.action.hasLeftPage)
      return failure('not_chosen', `The page moved on before ${quote(text, 80)} was chosen; look at the current state`);
    const chosen = await choose(place, text, stage);
    if (!chosen.ok) return chosen;
  }
  return ok(undefined);
}

async function clear(place: Place): Promise<Result<unknown>> {
  const { action, frame } = place;
  for (let cleared = 0; cleared < MAX_CLEARED; cleared++) {
    const clicked = await clickTarget(action, frame, 'option');
    if (!clicked.ok || action.hasLeftPage) return clicked;
    const next = await seek(place, '', 'next');
    if (!next.ok || next.value.state !== 'found') return next;
  }
  return ok(undefined);
}

/** Whether the list is shut afterwards. */
async function closeList(place: Place, clicked = false): Promise<boolean> {
  const { action, frame } = place;
  if (action.hasLeftPage) return true;
  const plan = await action.call(frame, 'planClosing', [clicked], { inject: false });
  if (!plan.ok || plan.value === 'shut') return true;
  if (plan.value === 'open') return false;
  if (plan.value === 'click') {
    await clickTarget(action, frame, 'option');
    return closeList(place, true);
  }
  await sendKeys(action, 'Escape');
  if (action.hasLeftPage) return true;
  const after = await action.call(frame, 'planClosing', [true], { inject: false });
  return !after.ok || after.value === 'shut';
}

/** Chooses, closes the list, and reads what the page shows. */
async function chooseAndRead(
  place: Place,
  texts: string[],
  stage: SeekStage,
): Promise<Result<ChoiceReading & { isShut: boolean }>> {
  const { action, frame } = place;
  const chosen = await chooseEach(place, texts, stage);
  if (!chosen.ok) return chosen;
  const isShut = await closeList(place);
  const read = action.hasLeftPage ? undefined : await action.call(frame, 'readChoice', [], { inject: false });
  return ok({ verdict: 'unknown', isShut, ...(read?.ok && read.value) });
}

function refusal({ action, index }: Place, text: string, shown = ''): Result<never> {
  const what = text ? `did not take ${quote(text, 80)}` : 'was not cleared';
  const said = (action.effects.toasts ?? []).map((toast) => `; the page said ${quote(toast, SHOWN_LENGTH)}`);
  const next = text ? 'Check the page before you try again' : 'Choose an option that stands for none, if it has one';
  const now = shown ? quote(shown, SHOWN_LENGTH) : 'no choice';
  return failure('not_chosen', `[${index}] ${what}: it now shows ${now}${said.join('')}. ${next}`);
}

export async function selectOption(
  action: TabAction,
  index: number,
  text: string,
  match?: OptionMatch,
): Promise<Result<unknown>> {
  const frame = await action.locate(index);
  if (!frame.ok) return frame;
  const place = { action, frame: frame.value, index, match };
  let read = await chooseAndRead(place, [text], 'first');
  // A list that toggles its options may give no sign of which are chosen until one is unchosen. Choose that again.
  if (read.ok && read.value.undone?.length) read = await chooseAndRead(place, read.value.undone, 'next');
  if (!read.ok) return read;
  const { verdict, shown, isShut } = read.value;
  if (verdict === 'refused' && isShut) return refusal(place, text, shown);
  action.effects.value = shown;
  if (verdict === 'refused') action.effects.mismatch = true;
  if (verdict !== 'taken')
    action.remarks.push(
      `whether it ${text ? 'took the choice' : 'is cleared'} is unknown: ${action.hasLeftPage ? 'the page moved on' : 'nothing shows that'}`,
    );
  if (!isShut) action.remarks.push('its list is still open, and may need confirming or closing');
  return ok(undefined);
}
