import type { FrameNotice } from '../../src/page/frame-acting';

// A port of its own keeps these apart from control messages, which no content script may send.
const PORT_NAME = 'frame-notice';

export function sendFrameNotice(notice: FrameNotice): void {
  // After an update of the extension, the old script stays in the page but has no runtime.
  if (chrome.runtime.id) chrome.runtime.connect({ name: PORT_NAME }).postMessage(notice);
}

export function onFrameNotice(signal: AbortSignal, listener: (tabId: number, notice: FrameNotice) => void): void {
  const accept = (port: chrome.runtime.Port): void => {
    const tabId = port.sender?.tab?.id;
    if (port.name !== PORT_NAME || tabId === undefined) return;
    port.onMessage.addListener((notice: FrameNotice) => {
      listener(tabId, notice);
      // Other runs listen on the same port.
      queueMicrotask(() => port.disconnect());
    });
  };
  chrome.runtime.onConnect.addListener(accept);
  signal.addEventListener('abort', () => chrome.runtime.onConnect.removeListener(accept));
}
