import type { PageFile } from '../../../../src/page/browser';
import type { Result } from '../../../../src/result';
import type { FramePath } from '../frames';
import { clickTarget } from './pointing';
import { settle } from './settle';
import type { TabAction } from './tab-action';

/** Gives the file to the element directly or, failing that, to the file chooser that a click on it opens. */
async function giveFile(action: TabAction, frame: FramePath, index: number, file: PageFile): Promise<Result<unknown>> {
  const { tab, signal } = action;
  const given = await action.call(frame, 'giveFile', [index, file, tab.cdp.attached]);
  if (!given.ok || given.value) return given;
  const clicked = await clickTarget(action, frame, index);
  if (!clicked.ok) return clicked;
  const chooser = tab.events.fileChooser;
  tab.events.fileChooser = undefined;
  return chooser
    ? tab.whileResponsive(chooser.choose(file, signal))
    : action.call(frame, 'giveFile', [index, file, false]);
}

export async function uploadFile(action: TabAction, index: number, file: PageFile): Promise<Result<unknown>> {
  const frame = await action.locate(index);
  const given = frame.ok ? await giveFile(action, frame.value, index, file) : frame;
  if (!given.ok) return given;
  await settle(action, 'nothing');
  const { effects, remarks } = action;
  if (effects.value) return given;
  // A page empties its input both to send a file and to refuse it.
  const emptied = effects.value === '' ? ', and emptied its input again' : '';
  remarks.push(`the page was handed the file${emptied}; the state shows whether it took it`);
  effects.value = undefined;
  return given;
}
