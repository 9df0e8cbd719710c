import browser from 'webextension-polyfill';
import { failure, messageOf } from '../../src/result';
import { PDF_PORT, type PdfRequest } from '../messaging/pdf';
import { readPdfText } from './pdf-text';

browser.runtime.onConnect.addListener((port) => {
  // A content script can open a port too, and must not have us fetch for it.
  if (port.name !== PDF_PORT || !port.sender?.url?.startsWith(browser.runtime.getURL(''))) return;
  port.onMessage.addListener(async (request) => {
    const { url } = request as PdfRequest;
    port.postMessage(
      await readPdfText(url).catch((error) => failure('error', `The PDF could not be read: ${messageOf(error)}`)),
    );
  });
});
