import type { RunReport } from '../../../../extension/messaging/control';
import { type Control, controlFrom, tabIdOf } from '../../../../scripts/setup/control';
import { launchWithExtension, openExtensionTab } from '../../../../scripts/setup/launch';
import type { Settings } from '../../../../src/agent/settings';
import { delay } from '../../../../src/time';
import { filesIn, type StartAgent } from './agent';

const POLL_MS = 200;
const NO_HELP = 'I cannot help with that. Go by the task as I wrote it, or tell me that it cannot be done.';

/** The built extension, with a user who approves everything and answers no question. */
export function tabhand(dist: string, settings: Partial<Settings>): StartAgent {
  return async (folder) => {
    const { browser, extensionId } = await launchWithExtension({
      dist,
      headless: true,
      offline: true,
      callerHandlesSignals: true,
    });
    const session = await browser.target().createCDPSession();
    await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
    const extensionTab = await openExtensionTab(browser, extensionId);
    const control = controlFrom(extensionTab);
    const page = await browser.newPage();
    return {
      page,
      close: () => browser.close(),
      async run({ text, attached, baseUrl, signal }) {
        await control('settings.update', { settings: { ...settings, baseUrl } });
        const files = Object.entries(attached).map(([name, content]) => ({
          name,
          base64: Buffer.from(content).toString('base64'),
        }));
        const { runId } = await control('run.start', { task: text, tabId: await tabIdOf(page, extensionTab), files });
        const { report, questions } = await attend(control, runId, signal);
        return {
          claimsSuccess: report.result?.success,
          answer: report.result?.text ?? '',
          files: { ...(await filesIn(folder)), ...(await savedFiles(control, report)) },
          questions,
          error: report.error,
        };
      },
    };
  };
}

async function attend(
  control: Control,
  runId: string,
  signal: AbortSignal,
): Promise<{ report: RunReport; questions: number }> {
  for (let questions = 0; ; await delay(POLL_MS)) {
    const report = await control('run.get', { runId });
    const { status, asked } = report;
    if (status !== 'running' && status !== 'waiting') return { report, questions };
    if (signal.aborted) await control('run.stop', { runId });
    else if (asked) {
      questions++;
      await control('run.answer', asked.kind === 'ask' ? { runId, text: NO_HELP } : { runId, approved: true });
    }
  }
}

async function savedFiles(control: Control, { runId, files }: RunReport): Promise<Record<string, string>> {
  const saved: Record<string, string> = {};
  for (const { name } of files.filter(({ origin }) => origin === 'saved'))
    saved[name] = Buffer.from((await control('run.file', { runId, name })).base64, 'base64').toString();
  return saved;
}
