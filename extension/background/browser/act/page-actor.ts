import type { Acted, PageActor, Point } from '../../../../src/page/browser';
import type { Effects } from '../../../../src/page/effects';
import { failure, messageOf, ok, type Result } from '../../../../src/result';
import { type ActorDeps, Interruption, Refusal } from './action';
import { listOptions, selectOption } from './choosing';
import { InputLost } from './input';
import { inputText, sendKeys } from './keyboard';
import { answerDialog, closeTab, goBack, navigate, openTab, switchTab } from './navigating';
import { Outcome } from './outcome';
import { clickAt, clickTarget, drag, hover } from './pointing';
import { scroll, scrollToText } from './scrolling';
import { uploadFile } from './uploading';

const UNCONFIRMED: Effects = {
  changed: true,
  unconfirmed: true,
  remark: 'the connection to the tab was lost midway; check the page before you repeat it',
};

type Work = (outcome: Outcome) => Promise<unknown>;

/** `toViewportPoint` turns a point of the last screenshot into one of the tab. */
export function createPageActor(deps: ActorDeps, toViewportPoint: (point: Point) => Result<Point>): PageActor {
  const { tabs } = deps;

  async function perform(signal: AbortSignal, work: Work, { despiteDialog = false } = {}): Promise<Result<Effects>> {
    signal.throwIfAborted();
    const { dialog, closed } = await tabs.hold();
    if (closed) return failure('unavailable', 'The tab has been closed');
    if (dialog && !despiteDialog)
      return failure('dialog_open', `A ${dialog.kind} dialog blocks the page; answer it with handle_dialog first`);
    const outcome = new Outcome(deps, signal);
    tabs.actedAt = Number.POSITIVE_INFINITY;
    try {
      await work(outcome).catch(async (error) => {
        if (!(error instanceof Interruption)) throw error;
        await outcome.follow();
      });
      return ok(outcome.effects());
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof InputLost) return ok(UNCONFIRMED);
      return error instanceof Refusal
        ? failure(error.code, error.message)
        : failure('error', `The browser refused: ${messageOf(error)}`);
    } finally {
      tabs.actedAt = Date.now();
      outcome.end();
    }
  }

  const despiteDialog = (signal: AbortSignal, work: Work): Acted => perform(signal, work, { despiteDialog: true });

  return {
    navigate: (url, signal) => perform(signal, (outcome) => navigate(outcome, url)),
    goBack: (signal) => perform(signal, goBack),
    openTab: (url, signal) => perform(signal, (outcome) => openTab(outcome, url)),
    switchTab: (tabId, signal) => despiteDialog(signal, (outcome) => switchTab(outcome, tabId)),
    closeTab: (tabId, signal) => perform(signal, (outcome) => closeTab(outcome, tabId)),
    click: (index, options, signal) =>
      perform(signal, async (outcome) => clickTarget(outcome, await outcome.action.locate(index), index, options)),
    async clickAt(point, signal) {
      const inTab = toViewportPoint(point);
      return inTab.ok ? perform(signal, (outcome) => clickAt(outcome, inTab.value)) : inTab;
    },
    hover: (index, signal) => perform(signal, (outcome) => hover(outcome, index)),
    drag: (index, to, signal) => perform(signal, (outcome) => drag(outcome, index, to)),
    inputText: (index, text, signal) => perform(signal, (outcome) => inputText(outcome, index, text)),
    sendKeys: (keys, signal) => perform(signal, (outcome) => sendKeys(outcome, keys)),
    scroll: (request, signal) => perform(signal, (outcome) => scroll(outcome, request)),
    scrollToText: (text, signal) => perform(signal, (outcome) => scrollToText(outcome, text)),
    async listOptions(index, signal) {
      let labels: string[] = [];
      const listed = await perform(signal, async (outcome) => {
        labels = await listOptions(outcome, index);
      });
      return listed.ok ? ok(labels) : listed;
    },
    selectOption: (index, text, signal) => perform(signal, (outcome) => selectOption(outcome, index, text)),
    uploadFile: (index, file, signal) => perform(signal, (outcome) => uploadFile(outcome, index, file)),
    answerDialog: (accept, text, signal) => despiteDialog(signal, (outcome) => answerDialog(outcome, accept, text)),
  };
}
