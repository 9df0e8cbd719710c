import type { Dropdown } from '../../../../src/page/frame-acting';
import type { FramePath } from '../frames';
import { Refusal, unwrap } from './action';
import { fill } from './keyboard';
import type { Outcome } from './outcome';
import { clickTarget, LEFT_CLICK } from './pointing';

async function seek(outcome: Outcome, frame: FramePath, index: number, text: string | undefined): Promise<Dropdown> {
  const { action } = outcome;
  const found = unwrap(await action.call(frame, 'seekOption', index, text, false));
  if (found.state !== 'closed') return found;
  await clickTarget(outcome, frame, found.opener, LEFT_CLICK);
  if (outcome.hasMovedOn) throw new Refusal('wrong_target', `[${index}] is not a dropdown: clicking it left the page`);
  return unwrap(await action.call(frame, 'seekOption', index, text, true));
}

export async function listOptions(outcome: Outcome, index: number): Promise<string[]> {
  const found = await seek(outcome, await outcome.action.locate(index), index, undefined);
  if (found.state === 'listed' && found.labels.length > 0) return found.labels;
  throw new Refusal('no_option', `[${index}] shows no options; if it is a search field, type into it first`);
}

export async function selectOption(outcome: Outcome, index: number, text: string): Promise<void> {
  const { action, facts } = outcome;
  const frame = await action.locate(index);
  let found = await seek(outcome, frame, index, text);
  if (found.state === 'missing' && found.searchable) {
    const { reason } = found;
    await fill(outcome, frame, index, text, true);
    found = unwrap(await action.call(frame, 'seekOption', index, text, true));
    if (found.state === 'missing' && found.reason.code === 'empty_list') throw new Refusal(reason.code, reason.message);
  }
  if (found.state === 'missing') throw new Refusal(found.reason.code, found.reason.message);
  if (found.state !== 'found') {
    facts.value = (await outcome.settle('nothing')).value;
    if (facts.value === undefined && !outcome.hasMovedOn) facts.remark = 'that option is selected';
    return;
  }
  // The list came and went; only what the choice itself brings up is news.
  outcome.forgetChanges();
  await clickTarget(outcome, frame, 'option', LEFT_CLICK);
  facts.value = found.label;
}
