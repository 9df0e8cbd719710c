import { PageObserver } from './observer';
import { Registry } from './registry';
import { Snapshotter } from './snapshot/snapshotter';

/** What a frame keeps for one run. Reading and acting share it. */
export class FrameState {
  readonly registry = new Registry();
  readonly observer = new PageObserver();
  readonly snapshotter: Snapshotter;

  constructor(runId: string) {
    this.snapshotter = new Snapshotter(runId, this.registry, this.observer);
  }
}
