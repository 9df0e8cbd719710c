/** A frame that is off screen, or in a hidden tab, is never rendered. */
const UNRENDERED_MS = 100;

let ownFrameRequests = 0;

/** `requestAnimationFrame`, such that `FrameProbe` does not take it for the page's. */
export function requestFrame(callback: () => void): number {
  ownFrameRequests++;
  return requestAnimationFrame(callback);
}

/**
 * Resolves once the page has rendered and run the tasks that were waiting. It uses no timer, because those are
 * throttled in a hidden tab and because `TimerProbe` would take it for one of the page's.
 */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const afterTasks = (): void => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve();
      };
      port2.postMessage(0);
    };
    if (document.hidden) return afterTasks();
    requestFrame(afterTasks);
    AbortSignal.timeout(UNRENDERED_MS).onabort = () => resolve();
  });
}

/** A scroll reaches scroll handlers in the first frame, and the browser's routing of input in the second. */
export async function afterScroll(): Promise<void> {
  await nextFrame();
  await nextFrame();
}

function takeTimerId(): number {
  const id = window.setTimeout(() => {});
  clearTimeout(id);
  return id;
}

/** All scripts of a document draw timer ids from one sequence, so a gap shows the page's timers with nothing patched. */
export class TimerProbe {
  #lastId = takeTimerId();
  #seen = false;

  get pageSetTimers(): boolean {
    const id = takeTimerId();
    this.#seen ||= id > this.#lastId + 1;
    this.#lastId = id;
    return this.#seen;
  }
}

function countFrameRequests(): number {
  const id = requestFrame(() => {});
  cancelAnimationFrame(id);
  return id - ownFrameRequests;
}

/** The same for animation frames, whose ids are one sequence too. */
export class FrameProbe {
  #count = countFrameRequests();

  /** Whether the page has asked for a frame since the last look. */
  look(): boolean {
    const before = this.#count;
    this.#count = countFrameRequests();
    return this.#count > before;
  }
}
