import type { DebuggerSession } from './session';

const TINY = { format: 'jpeg', quality: 1, maxWidth: 16, maxHeight: 16 } as const;
/** Long enough to join the actions of a list, and for what lands just after the last. */
const LINGER_MS = 1000;

/**
 * Keeps a tab rendering. In the background it gets two animation frames a second and paints nothing to capture, unless
 * a screencast is running. Each frame costs power, so one runs only while it is needed.
 */
export class Screencast {
  #users = 0;
  #started: Promise<unknown> | undefined;
  #stopping: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly cdp: DebuggerSession) {
    cdp.on('Page.screencastFrame', ({ sessionId }) => void cdp.trySend('Page.screencastFrameAck', { sessionId }));
  }

  /** Resolves once it runs. Each call needs a `release`. */
  acquire(): Promise<unknown> {
    this.#users++;
    clearTimeout(this.#stopping);
    if (this.cdp.attached) this.#started ??= this.cdp.trySend('Page.startScreencast', TINY);
    return this.#started ?? Promise.resolve();
  }

  release(): void {
    if (--this.#users > 0 || !this.#started) return;
    this.#stopping = setTimeout(() => {
      this.#started = undefined;
      void this.cdp.trySend('Page.stopScreencast');
    }, LINGER_MS);
  }

  /** The debugger has detached, which ends the screencast. */
  reset(): void {
    clearTimeout(this.#stopping);
    this.#started = undefined;
  }
}
