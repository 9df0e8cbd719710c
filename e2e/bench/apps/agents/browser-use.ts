import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installBrowserUse, runBrowserUse } from '../../browser-use';
import { launchForPeer } from '../../peer-browser';
import { filesIn, type StartAgent } from './agent';

/** It has no approvals and no way to ask the user. */
export function browserUse(model: string): StartAgent {
  return async (folder) => {
    await installBrowserUse();
    const browser = await launchForPeer();
    return {
      page: (await browser.pages())[0],
      close: () => browser.close(),
      async run({ text, attached, baseUrl, signal }) {
        for (const [name, content] of Object.entries(attached)) await writeFile(join(folder, name), content);
        const paths = Object.keys(attached).map((name) => join(folder, name));
        const job = { browser, task: text, baseUrl, model, folder, attached: paths, signal };
        const outcome = await runBrowserUse(job).catch((error) => {
          if (!signal.aborted) throw error;
        });
        return {
          claimsSuccess: outcome?.success ?? undefined,
          answer: outcome?.answer ?? '',
          files: { ...(await filesIn(join(folder, 'downloads'))), ...(await filesIn(join(folder, 'saved'))) },
          questions: 0,
        };
      },
    };
  };
}
