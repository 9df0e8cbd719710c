import browser from 'webextension-polyfill';
import { LARGEST_DOWNLOAD_BYTES } from '../../../../src/base64';
import type { PageReader } from '../../../../src/page/browser';
import { blocked, failure, messageOf, ok } from '../../../../src/result';
import { isWebUrl } from '../../../../src/url';
import { printToPdf } from '../cdp/page';
import type { RunTab } from '../run-tab';
import { isBlockedSite } from '../site-rules';
import type { FrameAccess } from './gather';
import { PDF_MOVED } from './pdf';

type Printed = ReturnType<PageReader['printPdf']>;

/** Printing a tab that shows a PDF would print Chrome's viewer, so the file is taken from the cache or fetched again. */
async function shownPdf(url: string, access: FrameAccess, signal: AbortSignal): Printed {
  const response = await fetch(url, { credentials: 'include', cache: 'force-cache', signal });
  if (isBlockedSite(response.url, access)) return PDF_MOVED;
  const pdf = await response.blob();
  return (await pdf.slice(0, 1024).text()).includes('%PDF-')
    ? ok({ pdf, urls: [url, response.url] })
    : failure('error', `The site did not send the PDF again (HTTP ${response.status})`);
}

async function printedPage(tab: RunTab, access: FrameAccess, signal: AbortSignal): Printed {
  const { id, cdp } = tab;
  if (!cdp.attached) return failure('unavailable', 'No page can be printed while the debugger is displaced');
  tab.printedAt = Number.POSITIVE_INFINITY;
  const pdf = await printToPdf(cdp, signal).finally(() => {
    tab.printedAt = Date.now();
  });
  // Listed afterwards, since printing loads lazy frames.
  const urls = ((await browser.webNavigation.getAllFrames({ tabId: id })) ?? []).map(({ url }) => url).filter(isWebUrl);
  return urls.some((url) => isBlockedSite(url, access))
    ? blocked('site', "The page holds a frame that the user's site rules forbid, which the PDF would show")
    : ok({ pdf, urls });
}

export async function printPdf(tab: RunTab, showsPdf: boolean, access: FrameAccess, signal: AbortSignal): Printed {
  try {
    const printed = await (showsPdf ? shownPdf(tab.info.url, access, signal) : printedPage(tab, access, signal));
    return printed.ok && printed.value.pdf.size > LARGEST_DOWNLOAD_BYTES
      ? failure('invalid', `The PDF is larger than ${LARGEST_DOWNLOAD_BYTES / 1e6} MB`)
      : printed;
  } catch (error) {
    signal.throwIfAborted();
    return failure('error', `The page could not be saved: ${messageOf(error)}`);
  }
}
