import type { Acted, PageActor, Point } from '../../../../src/page/browser';
import type { Effects } from '../../../../src/page/effects';
import { failure, messageOf, ok, type Result } from '../../../../src/result';
import { TabUnresponsive } from '../run-tab';
import { blockWritesInNewTabs, liftBlockOnNewTabs } from '../write-blocks';
import { listOptions, selectOption } from './choosing';
import { InputLost } from './input';
import { sendKeys } from './keyboard';
import { answerDialog, closeTab, goBack, navigate, openTab, reload, switchTab } from './navigating';
import { click, clickAt, drag, hover } from './pointing';
import { resend } from './resending';
import { scroll, scrollToText } from './scrolling';
import { type ActorDeps, TabAction } from './tab-action';
import { uploadFile } from './uploading';
import { editText, inputText, selectText, typeText } from './writing';

const UNCONFIRMED: Effects = {
  changed: true,
  unconfirmed: true,
  remark: 'the connection to the tab was lost midway; check the page before you repeat it',
};

type Handler = (action: TabAction) => Promise<Result<unknown>>;

/** An action that a dialog or a closing tab cuts short has still had its effects. */
async function effectsOf(action: TabAction, handler: Handler): Acted {
  try {
    const handled = await handler(action);
    if (!handled.ok) return action.failedWith(handled.error);
  } catch (error) {
    if (!(error instanceof TabUnresponsive)) throw error;
    await action.followTab();
    action.recordLocation();
  }
  return action.result();
}

/** `toViewportPoint` converts a point of the last screenshot to the tab's viewport. */
export function createPageActor(deps: ActorDeps, toViewportPoint: (point: Point) => Result<Point>): PageActor {
  const { tabs } = deps;

  async function perform(signal: AbortSignal, handler: Handler, { despiteDialog = false } = {}): Acted {
    signal.throwIfAborted();
    const { dialog, closed } = await tabs.hold();
    if (closed) return failure('unavailable', 'The tab has been closed');
    if (dialog && !despiteDialog)
      return failure('dialog_open', `A ${dialog.kind} dialog blocks the page; answer it with handle_dialog first`);
    const guardsNewTabs = deps.options.requests.guardsNewTabs();
    if (guardsNewTabs) await blockWritesInNewTabs();
    const action = new TabAction(deps, signal);
    tabs.actedAt = Number.POSITIVE_INFINITY;
    try {
      const acted = await effectsOf(action, handler);
      if (!acted.ok) signal.throwIfAborted();
      return acted;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof InputLost) return ok(UNCONFIRMED);
      return failure('error', `The browser refused: ${messageOf(error)}`);
    } finally {
      tabs.actedAt = Date.now();
      action.end();
      if (guardsNewTabs) void liftBlockOnNewTabs();
    }
  }

  /** A page that loops over a dialog never lets its tab go, so the way out is a new tab. */
  function load(url: string, signal: AbortSignal, how: typeof navigate): Acted {
    const despiteDialog = tabs.current.dialog?.again;
    return perform(signal, (action) => (despiteDialog ? openTab : how)(action, url), { despiteDialog });
  }

  return {
    navigate: (url, signal) => load(url, signal, navigate),
    goBack: (signal) => perform(signal, goBack),
    reload: (signal) => perform(signal, reload),
    openTab: (url, signal) => load(url, signal, openTab),
    switchTab: (tabId, signal) => perform(signal, (action) => switchTab(action, tabId), { despiteDialog: true }),
    closeTab: (tabId, signal) => perform(signal, (action) => closeTab(action, tabId)),
    click: (index, options, signal) => perform(signal, (action) => click(action, index, options)),
    async clickAt(point, signal) {
      const inTab = toViewportPoint(point);
      return inTab.ok ? perform(signal, (action) => clickAt(action, inTab.value)) : inTab;
    },
    hover: (index, signal) => perform(signal, (action) => hover(action, index)),
    async drag(from, to, signal) {
      if (typeof from === 'number') return perform(signal, (action) => drag(action, from, to));
      const [inTab, unit] = [toViewportPoint(from), toViewportPoint({ x: 1, y: 1 })];
      if (!inTab.ok) return inTab;
      if (!unit.ok) return unit;
      const { dx = 0, dy = 0 } = to;
      return perform(signal, (action) =>
        drag(action, inTab.value, { ...to, dx: dx * unit.value.x, dy: dy * unit.value.y }),
      );
    },
    inputText: (index, entry, signal) => perform(signal, (action) => inputText(action, index, entry)),
    editText: (index, find, entry, signal) => perform(signal, (action) => editText(action, index, find, entry)),
    typeText: (entry, signal) => perform(signal, (action) => typeText(action, entry)),
    selectText: (phrase, index, signal) => perform(signal, (action) => selectText(action, phrase, index)),
    sendKeys: (keys, signal) => perform(signal, (action) => sendKeys(action, keys)),
    scroll: (request, signal) => perform(signal, (action) => scroll(action, request)),
    scrollToText: (text, signal) => perform(signal, (action) => scrollToText(action, text)),
    async listOptions(index, signal) {
      let labels: Result<string[]> = ok([]);
      const acted = await perform(signal, async (action) => {
        labels = await listOptions(action, index);
        return labels;
      });
      return acted.ok ? labels : acted;
    },
    selectOption: (index, text, signal, match) => perform(signal, (action) => selectOption(action, index, text, match)),
    uploadFile: (index, file, signal) => perform(signal, (action) => uploadFile(action, index, file)),
    resend: (request, signal) => perform(signal, (action) => resend(action, request)),
    answerDialog: (accept, text, signal) =>
      perform(signal, (action) => answerDialog(action, accept, text), { despiteDialog: true }),
  };
}
