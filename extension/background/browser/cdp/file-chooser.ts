import type { PageFile } from '../../../../src/page/browser';
import { failure, ok, type Result } from '../../../../src/result';
import type { DebuggerSession } from './session';

/** A file chooser that the page tried to open. The system's dialog is intercepted. */
export interface FileChooser {
  choose(file: PageFile, signal: AbortSignal): Promise<Result<void>>;
}

// The input is often in no document, where the content script cannot find it,
// and Chrome refuses `DOM.setFileInputFiles` to ordinary installs.
const SET_FILE = `function (name, type, base64) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }));
  this.files = transfer.files;
  for (const event of ['input', 'change']) this.dispatchEvent(new Event(event, { bubbles: true }));
}`;

export function onFileChooser(cdp: DebuggerSession, listener: (chooser: FileChooser) => void): void {
  cdp.on('Page.fileChooserOpened', ({ backendNodeId }, sessionId) =>
    listener({
      async choose({ name, type, base64 }, signal) {
        if (!backendNodeId)
          return failure('unavailable', "This page picks files through the system's own dialog; ask the user to");
        const options = { sessionId, signal };
        const { object } = await cdp.send('DOM.resolveNode', { backendNodeId }, options);
        const values = [name, type, base64].map((value) => ({ value }));
        const call = { objectId: object.objectId, functionDeclaration: SET_FILE, arguments: values };
        await cdp.send('Runtime.callFunctionOn', call, options);
        return ok(undefined);
      },
    }),
  );
}
