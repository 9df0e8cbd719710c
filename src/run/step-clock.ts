import type { Timing } from './events';

/** Splits a step's time between the model, the page and us. Time inside a nested measure counts only for the inner one. */
export class StepClock {
  private spent: Timing = { modelMs: 0, pageMs: 0, ownMs: 0 };
  private current: keyof Timing | undefined;
  private since = 0;

  async measure<Value>(share: keyof Timing, work: () => Promise<Value>): Promise<Value> {
    const outer = this.switchTo(share);
    try {
      return await work();
    } finally {
      this.switchTo(outer);
    }
  }

  /** The time since the last call. */
  take(): Timing {
    this.switchTo(this.current);
    const { modelMs, pageMs, ownMs } = this.spent;
    this.spent = { modelMs: 0, pageMs: 0, ownMs: 0 };
    return { modelMs: Math.round(modelMs), pageMs: Math.round(pageMs), ownMs: Math.round(ownMs) };
  }

  private switchTo(share: keyof Timing | undefined): keyof Timing | undefined {
    const before = this.current;
    const now = performance.now();
    if (before) this.spent[before] += now - this.since;
    this.current = share;
    this.since = now;
    return before;
  }
}
