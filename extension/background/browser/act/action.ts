import type { BrowserOptions } from '../../../../src/page/browser';
import type { FailureCode, Result } from '../../../../src/result';
import type { Called, FrameAddress, FrameCalls } from '../../../messaging/frame-calls';
import type { FrameMethods } from '../../../messaging/frame-protocol';
import { TrustedInput } from '../cdp/trusted-input';
import { type FramePath, type FrameTree, topFrameOf } from '../frames';
import type { RunTab } from '../run-tab';
import type { RunTabs } from '../run-tabs';
import type { Input } from './input';
import { SyntheticInput } from './synthetic-input';

export interface ActorDeps {
  tabs: RunTabs;
  calls: FrameCalls;
  frames: FrameTree;
  options: BrowserOptions;
}

/** Ends an action with a failure for the model. */
export class Refusal extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
  ) {
    super(message);
  }
}

/** Ends an action early because the page cannot be talked to any more: a dialog opened, or the tab closed. */
export class Interruption extends Error {}

export function unwrap<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new Refusal(result.error.code, result.error.message);
  return result.value;
}

/** Without the debugger, a dialog shows only as a page that stops answering. */
const UNSEEN_DIALOG_MS = 6000;

/** One action under way: its tab, the frames that it watches, and calls that a dialog cannot hang. */
export class Action {
  readonly startedAt = Date.now();
  /** The frame that is acted in comes first. */
  watched: FrameAddress[] = [];
  readonly top: FramePath;

  constructor(
    readonly deps: ActorDeps,
    readonly tab: RunTab,
    readonly signal: AbortSignal,
  ) {
    this.top = topFrameOf(tab.id);
  }

  /** Trusted input while the debugger is attached, and synthetic input when it is not. */
  get input(): Input {
    const input = this.tab.session.attached ? new TrustedInput(this) : new SyntheticInput(this);
    this.deps.tabs.noteInputMode(input.mode);
    return input;
  }

  async locate(index: number): Promise<FramePath> {
    return unwrap(await this.unlessBlocked(this.deps.frames.locate(index, this.tab.id, this.signal)));
  }

  watch(frame: FrameAddress, first = false): void {
    const others = this.watched.filter(({ frameId }) => frameId !== frame.frameId);
    if (first) this.watched = [frame, ...others];
    else if (others.length === this.watched.length) this.watched.push(frame);
  }

  async call<Method extends keyof FrameMethods>(
    frame: FrameAddress,
    method: Method,
    ...args: Parameters<FrameMethods[Method]>
  ): Promise<Awaited<ReturnType<FrameMethods[Method]>>> {
    this.watch(frame);
    return unwrap(await this.tryCall(frame, method, args));
  }

  async tryCall<Method extends keyof FrameMethods>(
    frame: FrameAddress,
    method: Method,
    args: Parameters<FrameMethods[Method]>,
    inject = true,
  ): Promise<Called<Method>> {
    const { tab, signal } = this;
    const timeoutMs = tab.session.attached ? undefined : UNSEEN_DIALOG_MS;
    const called = await this.unlessBlocked(this.deps.calls.call(frame, method, args, { signal, timeoutMs, inject }));
    if (called.ok || called.error.code !== 'timeout' || tab.session.attached) return called;
    tab.handToUser('dialog');
    throw new Interruption();
  }

  /** Waits for `work`, but not behind a dialog or a prompt of the browser's. */
  async unlessBlocked<Value>(work: Promise<Value>): Promise<Value> {
    const { tab } = this;
    const finished = work.then((value) => ({ value }));
    finished.catch(() => {});
    for (;;) {
      if (tab.isBlocked) throw new Interruption();
      const outcome = await Promise.race([finished, tab.nextEvent()]);
      if (outcome) return outcome.value;
    }
  }

  /** Refuses a link before it is clicked. */
  admit(url: string | undefined): void {
    if (url && /^https?:/.test(url) && !this.deps.options.mayVisit(url)) throw new Refusal('blocked', forbidden(url));
  }
}

export function forbidden(url: string): string {
  return `The user's site rules forbid ${new URL(url).host}; go on without that site`;
}
