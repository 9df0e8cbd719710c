import type { Effects } from '../../../src/page/effects';
import { abortable } from '../../../src/time';
import type { FrameAddress } from '../../messaging/frame-calls';
import type { ExpectedResponse } from '../browser/act/page-activity';
import { settle } from '../browser/act/settle';
import { type ActorDeps, TabAction } from '../browser/act/tab-action';
import { TabUnresponsive } from '../browser/run-tab';

/** Gathers the effects of a person's move as it would an action's. The person's next move may cut the watch short. */
export class EffectWatch {
  readonly action: TabAction;
  readonly #cut = new AbortController();
  #settling: Promise<void> | undefined;
  #again = false;

  constructor(deps: ActorDeps, frame?: FrameAddress) {
    // Drop the events from between two moves: they may come from a blocked site.
    deps.tabs.current.takeEvents();
    this.action = new TabAction(deps, this.#cut.signal);
    if (!frame) return;
    // An app shows its messages in the top document, whichever frame holds the form.
    for (const frameId of [0, frame.frameId]) this.action.actIn({ tabId: frame.tabId, frameId });
  }

  /** The site has yet to answer. */
  get isWaiting(): boolean {
    const { loads, requests } = this.action.tab;
    return loads.top === 'requested' || requests.isAwaited(Date.now());
  }

  /** Resolves when the page has responded, a dialog waits for an answer, or the watch has ended. */
  settle(expectation: ExpectedResponse): Promise<void> {
    this.#again = true;
    this.#settling ??= this.#settle(expectation).finally(() => {
      this.#settling = undefined;
    });
    return this.#settling;
  }

  /** The effects so far. */
  end(): Effects {
    const { action } = this;
    this.#cut.abort();
    void action.followTab();
    action.recordLocation();
    const result = action.result();
    // The frame's recorder ends its own watch, which may be the next move's by now.
    action.watched = [];
    action.end();
    return result.ok ? result.value : action.effects;
  }

  async #settle(expectation: ExpectedResponse): Promise<void> {
    const { action } = this;
    while (this.#again && !action.signal.aborted) {
      this.#again = false;
      try {
        // A frame that is not watching yet would pass for one with a new document.
        if (action.watched.length > 1 && !action.hasLeftPage)
          await action.call(action.top, 'watch', [false], { inject: false });
        await settle(action, expectation);
      } catch (error) {
        if (action.signal.aborted) return;
        if (!(error instanceof TabUnresponsive)) throw error;
        // What follows an alert belongs to the move that caused it. Any other dialog ends the watch as it is answered.
        const { tab } = action;
        this.#again = tab.dialog !== undefined;
        while (tab.dialog && !tab.closed && !action.signal.aborted)
          await abortable(tab.nextEvent(), action.signal).catch(() => {});
      }
    }
  }
}
