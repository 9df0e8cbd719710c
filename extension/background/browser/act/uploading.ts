import type { PageFile } from '../../../../src/page/browser';
import type { TabNews } from '../run-tab';
import { type Action, Refusal, unwrap } from './action';
import type { Outcome } from './outcome';
import { clickTarget, LEFT_CLICK } from './pointing';

// It runs on the input that opened the chooser, which is often in no document, where the content script cannot find it.
// `DOM.setFileInputFiles` is refused to ordinary installs.
const GIVE_FILE = `function (name, type, base64) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }));
  this.files = transfer.files;
  for (const event of ['input', 'change']) this.dispatchEvent(new Event(event, { bubbles: true }));
}`;

async function answerChooser(
  action: Action,
  chooser: NonNullable<TabNews['fileChooser']>,
  file: PageFile,
): Promise<void> {
  const { session } = action.tab;
  const options = { sessionId: chooser.sessionId, signal: action.signal };
  if (!chooser.backendNodeId)
    throw new Refusal('wrong_target', "This page picks files through the system's own dialog; ask the user to");
  const { object } = await session.send('DOM.resolveNode', { backendNodeId: chooser.backendNodeId }, options);
  const values = [file.name, file.type, file.base64].map((value) => ({ value }));
  const call = { objectId: object.objectId, functionDeclaration: GIVE_FILE, arguments: values };
  await action.unlessBlocked(session.send('Runtime.callFunctionOn', call, options));
}

export async function uploadFile(outcome: Outcome, index: number, file: PageFile): Promise<void> {
  const { action } = outcome;
  const { tab } = action;
  const frame = await action.locate(index);
  if (!unwrap(await action.call(frame, 'giveFile', index, file, tab.session.attached))) {
    await clickTarget(outcome, frame, index, LEFT_CLICK);
    const chooser = tab.news.fileChooser;
    tab.news.fileChooser = undefined;
    if (chooser) await answerChooser(action, chooser, file);
    else unwrap(await action.call(frame, 'giveFile', index, file, false));
  }
  await outcome.settle('nothing');
  Object.assign(outcome.facts, { changed: true, value: file.name });
}
