import { type ActionCall, isCallOf } from '../../../src/actions/action';
import { handleDialog } from '../../../src/actions/handle-dialog';
import type { Notice } from '../../../src/notice';
import type { NativeDialog } from '../../../src/page/effects';
import type { Demonstration, Move, SeenPage } from '../../../src/routines/teaching/demonstration';
import { mergeEffects } from '../../../src/routines/teaching/tidy';
import { withoutBlocked } from '../../../src/routines/teaching/translate';
import type { FrameAddress } from '../../messaging/frame-calls';
import type { ExpectedResponse } from '../browser/act/page-activity';
import type { ActorDeps } from '../browser/act/tab-action';
import { EffectWatch } from './effect-watch';

/** Of the pages that are read between two moves, the first and the latest few are kept. */
const MOST_PAGES = 8;
const LATE_EFFECT_MS = 1000;

interface OpenMove {
  move: Move;
  watch: EffectWatch;
}

/** The moves of a recording, and the watch on the effects of the latest. */
export class MoveLog {
  open: OpenMove | undefined;
  /** The page's question whether to leave it, if the person has agreed and the browser has yet to say where to. */
  leftDespite: NativeDialog | undefined;
  readonly #moves: Move[] = [];
  #lastAt = 0;
  #pages: SeenPage[] = [];

  constructor(
    private readonly deps: ActorDeps,
    private readonly firstTabId: number,
    /** `atRest`: the page has finished responding. */
    private readonly onChange: (atRest: boolean) => void,
  ) {}

  get length(): number {
    return this.#moves.length;
  }

  /** The click, key or dialog answer that may be the cause if the page now navigates, goes back or closes. */
  get cause(): Move | undefined {
    const move = this.open?.move ?? this.last;
    const { what } = move ?? {};
    const isInput =
      what?.kind === 'click' || what?.kind === 'keys' || (what?.kind === 'call' && isCallOf(handleDialog, what.call));
    // Going back and closing take a moment, in which the page seems to have come to rest.
    const isUnexplained = !move?.mutated && !move?.effects.changed && Date.now() - this.#lastAt < LATE_EFFECT_MS;
    return isInput && (this.open || isUnexplained) ? move : undefined;
  }

  get last(): Move | undefined {
    return this.#moves.at(-1);
  }

  get demonstration(): Demonstration {
    const moves = this.#moves.map((move) => withoutBlocked(move, this.deps.options.mayVisit));
    return { tabId: this.firstTabId, moves, pages: this.#pages };
  }

  notePage(page: SeenPage): void {
    if (JSON.stringify(page) === JSON.stringify(this.#pages.at(-1))) return;
    if (this.#pages.push(page) > MOST_PAGES) this.#pages.splice(1, 1);
  }

  noteScroll(): void {
    const page = this.#pages.at(-1);
    if (page) page.scrolledPast = true;
  }

  add(tabId: number, what?: Move['what']): Move {
    this.leftDespite = undefined;
    const move: Move = { what, tabId, pages: this.#pages.splice(0), effects: { changed: false } };
    this.#moves.push(move);
    this.#lastAt = Date.now();
    this.onChange(false);
    return move;
  }

  addGap(notice: Notice): void {
    this.add(this.deps.tabs.current.id, { kind: 'gap', notice });
  }

  /** Puts moves that were only recognised afterwards before the one that they led up to. */
  insertBefore(move: Move, leads: Pick<Move, 'what' | 'target'>[]): void {
    const { tabId, pages } = move;
    const moves = leads.map((lead) => ({
      ...lead,
      tabId,
      pages: pages.splice(0, pages.length - 1).concat(pages),
      effects: { changed: true },
    }));
    this.#moves.splice(this.#moves.indexOf(move), 0, ...moves);
  }

  /** From now on, what happens is this move's effect. */
  watch(move: Move, frame?: FrameAddress): void {
    this.cut();
    const { tabs } = this.deps;
    const tab = tabs.get(move.tabId);
    if (tab && tab !== tabs.current && frame) tabs.setCurrent(tab);
    this.open = { move, watch: new EffectWatch(this.deps, frame) };
  }

  /** Watches a move that Chrome has reported, and waits for its effects once the tabs too have heard of it. */
  follow(move: Move): void {
    this.watch(move);
    setTimeout(() => void this.settle(move, 'nothing'));
  }

  /** Something done with the browser's own controls. */
  addCall(tabId: number, call: ActionCall): Move {
    const dialog = this.leftDespite;
    let move = this.add(tabId, { kind: 'call', call });
    if (dialog) {
      move.effects.dialog = dialog;
      move = this.add(tabId, { kind: 'call', call: handleDialog.call({ accept: true }) });
    }
    this.follow(move);
    return move;
  }

  /** Resolves true if the page came to rest before the next move. */
  async settle(move: Move, expectation: ExpectedResponse): Promise<boolean> {
    const { open } = this;
    if (open?.move !== move) return false;
    await open.watch.settle(expectation).catch(console.error);
    if (this.open !== open) return false;
    this.cut();
    this.onChange(true);
    return true;
  }

  /** Ends the watch with what it has seen. */
  cut(): void {
    const { open } = this;
    if (!open) return;
    this.open = undefined;
    const { move, watch } = open;
    if (watch.action.tab.events.fileChooser) move.askedForFile = true;
    move.effects = mergeEffects(move.effects, watch.end());
    this.onChange(false);
  }
}
