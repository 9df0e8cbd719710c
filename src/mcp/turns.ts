import type { ActionCall } from '../actions/action';
import type { Screenshot } from '../page/browser';
import { abortable } from '../time';

/** The page state, as the client gets it. */
export interface PageState {
  text: string;
  screenshot?: Screenshot;
}

/** Where a client's calls meet the loop of its run. The loop reads the page, and then it is the client's turn. */
export class Turns {
  /** The latest that the loop has read. */
  page: PageState | undefined;
  /** Nobody waits for the results of the open step any more. */
  isAbandoned = false;
  private resume: ((actions: ActionCall[]) => void) | undefined;

  constructor(private readonly onClientsTurn: () => void) {}

  get isClientsTurn(): boolean {
    return this.resume !== undefined;
  }

  /** The loop's side. Resolves with the client's actions. */
  async wait(page: PageState, signal: AbortSignal): Promise<ActionCall[]> {
    signal.throwIfAborted();
    const { promise, resolve } = Promise.withResolvers<ActionCall[]>();
    // At once, so that no actions are handed to a loop that has been ended.
    const withdraw = (): void => {
      this.resume = undefined;
    };
    signal.addEventListener('abort', withdraw);
    [this.page, this.resume] = [page, resolve];
    this.onClientsTurn();
    return abortable(promise, signal).finally(() => signal.removeEventListener('abort', withdraw));
  }

  /** The client's side. With no actions, the loop only reads the page again. Does nothing unless it is their turn. */
  take(actions: ActionCall[]): void {
    const { resume } = this;
    if (!resume) return;
    this.resume = undefined;
    resume(actions);
  }
}
