import type { FrameActing, FrameNotice } from '../../page/frame-acting';
import type { Result } from '../../result';

export interface ActingDeps {
  /** The live element behind an index, or why it is gone. */
  resolve(index: number): Result<Element>;
  shadowRootOf(element: Element): ShadowRoot | null;
  notify(notice: FrameNotice): void;
}

export function createActingMethods(_deps: ActingDeps): FrameActing {
  return { sawInputSince: () => true, stopActing: () => {} };
}
