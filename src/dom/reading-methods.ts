import type { FrameReading } from '../page/frame-reading';
import { knownFrames, postFrameKeys, receivedFrameKey } from './frame-links';
import type { Registry } from './registry';

export function createReadingMethods(registry: Registry): FrameReading {
  return {
    lookFor: (index) => ({ held: registry.has(index), frames: knownFrames() }),
    postFrameKeys,
    receivedFrameKey,
  };
}
