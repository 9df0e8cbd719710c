/** What the worker asks of one frame in order to act in it. */
export interface FrameActing {
  /** Whether a click, key or drop may have reached this document since `time`. */
  sawInputSince(time: number): boolean;
  /** Removes every guard and observer that acting installed. */
  stopActing(): void;
}

/** What a frame tells the worker unasked. `at` is `Date.now()`. */
export type FrameNotice = { type: 'typed'; at: number } | { type: 'print' };
