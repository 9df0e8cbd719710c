import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Browser, detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } from '@puppeteer/browsers';
import { execa } from 'execa';
import which from 'which';
import { messageOf } from '../../src/result';
import { cachePath, exclusively } from './cache';
import { debianProgram, onPath } from './programs';

const PROGRAM_NAMES = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome'];

/** The path of a Chrome or Chromium. Installs one when the machine has none. */
export async function findBrowser(): Promise<string> {
  const chosen = process.env.CHROME_PATH;
  if (!chosen) return systemBrowser() ?? exclusively(cachePath('browser'), installBrowser);
  const path = which.sync(chosen, { nothrow: true });
  if (!path) throw new Error(`CHROME_PATH is "${chosen}", which is not a program. Correct it or unset it.`);
  return path;
}

function systemBrowser(): string | undefined {
  return onPath(...PROGRAM_NAMES) ?? usualPlaces().find((path) => existsSync(path));
}

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    return ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
      ['Google Chrome', 'Chromium'].map((app) => join(folder, `${app}.app`, 'Contents', 'MacOS', app)),
    );
  }
  if (process.platform === 'win32') {
    const folders = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => process.env[name] ?? []);
    return folders.flatMap((folder) =>
      ['Google/Chrome', 'Chromium'].map((app) => join(folder, app, 'Application', 'chrome.exe')),
    );
  }
  return ['/opt/google/chrome/chrome', '/snap/bin/chromium'];
}

async function installBrowser(): Promise<string> {
  // Another process may have installed one while this one waited for the lock.
  const installed = systemBrowser();
  if (installed) return installed;
  const reasons: string[] = [];
  for (const source of [chromeForTesting, () => debianProgram('chromium', ['chromium'])]) {
    try {
      return await source();
    } catch (error) {
      reasons.push(messageOf(error));
    }
  }
  throw new Error(
    'No Chrome or Chromium was found, and none could be installed. Install Chrome, or set CHROME_PATH to its program.' +
      reasons.map((reason) => `\n  ${reason}`).join(''),
  );
}

async function chromeForTesting(): Promise<string> {
  const cacheDir = cachePath('browser');
  const path = (await getInstalledBrowsers({ cacheDir }))[0]?.executablePath ?? (await downloadChrome(cacheDir));
  // On a bare Linux the download works but the libraries it needs are missing.
  if (process.platform === 'linux') await execa(path, ['--version']);
  return path;
}

async function downloadChrome(cacheDir: string): Promise<string> {
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error('Chrome for Testing is not built for this system.');
  console.error('No browser found. Downloading Chrome for Testing…');
  const buildId = await resolveBuildId(Browser.CHROME, platform, 'stable');
  const chrome = await install({ browser: Browser.CHROME, buildId, cacheDir, downloadProgressCallback: 'default' });
  return chrome.executablePath;
}
