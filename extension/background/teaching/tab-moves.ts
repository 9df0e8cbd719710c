import { closeTab } from '../../../src/actions/close-tab';
import { handleDialog } from '../../../src/actions/handle-dialog';
import { notice } from '../../../src/notice';
import type { NativeDialog } from '../../../src/page/effects';
import { destinationOf } from '../../../src/page/element-kind';
import { isWebUrl } from '../../../src/url';
import { onDialogClosed, onDialogOpened } from '../browser/cdp/dialogs';
import type { RunTab } from '../browser/run-tab';
import type { RunTabs } from '../browser/run-tabs';
import type { MoveLog } from './move-log';

/** Chrome shows another tab as soon as one is closed, which is not the person's choice. */
const AFTER_CLOSING_MS = 300;

/** Takes down what a person does with tabs and native dialogs. */
export class TabMoves {
  #closedAt = 0;

  constructor(
    private readonly log: MoveLog,
    private readonly tabs: RunTabs,
  ) {}

  followDialogs(tab: RunTab): void {
    let shown: NativeDialog | undefined;
    /** The page asks because it is being left with the browser's controls, which is no move yet. */
    let isFromBrowser = false;
    onDialogOpened(tab.cdp, () => {
      shown = tab.dialog;
      const { open, cause } = this.log;
      isFromBrowser = shown?.kind === 'beforeunload' && !(open && cause);
      if (isFromBrowser && open) {
        this.log.cut();
        open.move.effects.dialog = undefined;
      }
      // It may be answered before the watch has noticed it.
      else if (open && shown && shown.kind !== 'alert') open.move.effects.dialog = shown;
    });
    onDialogClosed(tab.cdp, (accept, text) => {
      if (!shown || shown.kind === 'alert') return;
      const frame = this.log.open?.watch.action.watched[0];
      const answer = shown.kind === 'prompt' && accept ? { accept, text } : { accept };
      if (shown.kind === 'beforeunload' && !accept) tab.loads.idle();
      if (isFromBrowser) {
        this.log.leftDespite = accept ? shown : undefined;
        return;
      }
      const move = this.log.add(tab.id, { kind: 'call', call: handleDialog.call(answer) });
      this.log.watch(move, frame);
      void this.log.settle(move, 'reaction');
    });
  }

  /** A tab that the person opened has its first page. Call it before the tab itself learns of that. */
  noteOwnTab(tabId: number, url: string): RunTab {
    const move = this.log.add(tabId, { kind: 'visit', url });
    this.log.follow(move);
    const tab = this.tabs.add(tabId, url, this.tabs.current);
    this.tabs.setCurrent(tab);
    return tab;
  }

  /** A page is opening a tab. That is the effect of the move under way, if there is one. */
  notePopup(tabId: number, url: string): void {
    const { last, open } = this.log;
    if (open) return;
    // Taken from the browser's menu for a link, which does what the middle button does.
    const isFromMenu = last?.what?.kind === 'click' && last.what.button === 'right';
    if (last?.what?.kind === 'click' && isFromMenu && last.target && destinationOf(last.target) === url)
      last.what.button = 'middle';
    const isLateEffect = last?.what?.kind === 'click' && last.what.button !== 'right' && !last.effects.openedTab;
    const move = isLateEffect ? last : this.log.add(tabId, { kind: 'visit', url });
    this.log.follow(move);
  }

  /** Returns whether the recording has gone on to that tab. */
  noteActivated(tabId: number, url: string): boolean {
    const tab = this.tabs.get(tabId);
    if (Date.now() - this.#closedAt < AFTER_CLOSING_MS || tab === this.tabs.current) return false;
    if (!tab) {
      if (isWebUrl(url)) this.log.addGap(notice('teach_gap_other_tab'));
      return false;
    }
    this.log.cut();
    this.log.add(tabId, { kind: 'visit', url: tab.info.url });
    this.tabs.setCurrent(tab);
    return true;
  }

  /** Call it before the tab itself learns of it. */
  noteClosed(tabId: number): void {
    this.#closedAt = Date.now();
    const tab = this.tabs.get(tabId);
    if (!tab) return;
    if (this.tabs.all().length === 1) return;
    const { cause, open } = this.log;
    const closesItself = tab.openerId !== undefined && cause?.tabId === tabId;
    if (!closesItself) this.log.addCall(tabId, closeTab.call({ page_id: tabId })).effects.changed = true;
    else if (!open) this.log.follow(cause);
  }
}
