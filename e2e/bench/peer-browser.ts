import puppeteer, { type Browser } from 'puppeteer';
import { findBrowser } from '../../scripts/setup/find-browser';
import { browserArguments } from '../../scripts/setup/launch';

/** A peer connects to a debugging port, which the browser that has the extension lacks. */
export async function launchForPeer(): Promise<Browser> {
  const args = browserArguments({ offline: true });
  return puppeteer.launch({ executablePath: await findBrowser(), defaultViewport: null, args });
}
