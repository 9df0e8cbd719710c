const TICK_MS = 250;
/** A hidden page's timers come this far apart. A longer gap means that the page was blocked. */
const LONGEST_TICK_MS = 1000;

/** Counts down only while the page responds, so that a page cannot use the time up by blocking. Returns what starts it again. */
export function countDown(ms: number, onEnd: () => void, signal: AbortSignal): () => void {
  let [left, lastAt] = [ms, performance.now()];
  const timer = setInterval(() => {
    const now = performance.now();
    left -= Math.min(now - lastAt, LONGEST_TICK_MS);
    lastAt = now;
    if (left > 0) return;
    clearInterval(timer);
    onEnd();
  }, TICK_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  return () => {
    left = ms;
  };
}
