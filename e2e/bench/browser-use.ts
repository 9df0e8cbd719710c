import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import type { Browser } from 'puppeteer';
import { cachePath, folderOnce } from '../../scripts/setup/cache';
import { pip } from '../../scripts/setup/programs';
import { z } from '../../src/zod';

const VERSION = '0.13.10';

const outcomeSchema = z.object({ success: z.boolean().nullable(), answer: z.string() });

export interface BrowserUseJob {
  browser: Browser;
  task: string;
  baseUrl: string;
  model: string;
  /** Its downloads and the files that it writes go below here. */
  folder: string;
  /** The paths of the files that it may upload. */
  attached: string[];
  signal: AbortSignal;
}

export function installBrowserUse(): Promise<string> {
  return folderOnce(cachePath(`browser-use-${VERSION}`), (draft) =>
    pip('install', '--target', draft, `browser-use==${VERSION}`),
  );
}

/** Works in the browser's only tab. Rejects if the signal ends it. */
export async function runBrowserUse({
  browser,
  signal,
  ...job
}: BrowserUseJob): Promise<z.infer<typeof outcomeSchema>> {
  const outcome = join(job.folder, 'outcome.json');
  await execa('python3', [fileURLToPath(new URL('browser_use_peer.py', import.meta.url))], {
    input: JSON.stringify({ ...job, cdpUrl: browser.wsEndpoint(), outcome }),
    cancelSignal: signal,
    killSignal: 'SIGKILL',
    env: {
      PYTHONPATH: await installBrowserUse(),
      ANONYMIZED_TELEMETRY: 'false',
      BROWSER_USE_VERSION_CHECK: 'false',
      BROWSER_USE_CONFIG_DIR: cachePath('browser-use-config'),
    },
  });
  return outcomeSchema.parse(JSON.parse(await readFile(outcome, 'utf8')));
}
