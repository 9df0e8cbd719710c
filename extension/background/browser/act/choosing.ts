import type { Dropdown } from '../../../../src/page/frame-acting';
import { fail, failure, ok, type Result } from '../../../../src/result';
import type { FramePath } from '../frames';
import { fill } from './keyboard';
import { clickTarget } from './pointing';
import { settle } from './settle';
import type { TabAction } from './tab-action';

/** Looks for `text` among a dropdown's options, or lists them. Opens the dropdown if it has to. */
async function seek(action: TabAction, frame: FramePath, index: number, text?: string): Promise<Result<Dropdown>> {
  const found = await action.call(frame, 'seekOption', [index, text, false]);
  if (!found.ok || found.value.state !== 'closed') return found;
  const opened = await clickTarget(action, frame, found.value.opener);
  if (!opened.ok) return opened;
  if (action.hasLeftPage) return failure('wrong_target', `[${index}] is not a dropdown: clicking it left the page`);
  return action.call(frame, 'seekOption', [index, text, true]);
}

/** `seek`, which also tries the dropdown's search field. */
async function search(action: TabAction, frame: FramePath, index: number, text: string): Promise<Result<Dropdown>> {
  const listed = await seek(action, frame, index, text);
  if (!listed.ok || listed.value.state !== 'missing' || !listed.value.searchable) return listed;
  const typed = await fill(action, frame, index, text, true);
  if (!typed.ok) return typed;
  const found = await action.call(frame, 'seekOption', [index, text, true]);
  // If the search leaves no options, the first failure says more: it lists them.
  return found.ok && found.value.state === 'missing' && found.value.reason.code === 'empty_list' ? listed : found;
}

export async function listOptions(action: TabAction, index: number): Promise<Result<string[]>> {
  const frame = await action.locate(index);
  if (!frame.ok) return frame;
  const found = await seek(action, frame.value, index);
  if (!found.ok) return found;
  if (found.value.state === 'listed' && found.value.labels.length > 0) return ok(found.value.labels);
  return failure('no_option', `[${index}] shows no options; if it is a search field, type into it first`);
}

export async function selectOption(action: TabAction, index: number, text: string): Promise<Result<unknown>> {
  const frame = await action.locate(index);
  if (!frame.ok) return frame;
  const found = await search(action, frame.value, index, text);
  if (!found.ok) return found;
  if (found.value.state === 'missing') return fail(found.value.reason);
  if (found.value.state !== 'found') {
    const { value } = await settle(action, 'nothing');
    action.effects.value = value;
    if (value === undefined && !action.hasLeftPage) action.remarks.push('that option is selected');
    return found;
  }
  // Opening the list is no effect of the choice.
  action.effects = { changed: false, restructured: false };
  const clicked = await clickTarget(action, frame.value, 'option');
  action.effects.value = found.value.label;
  return clicked;
}
