import { PageObserver } from './observer';
import { Registry } from './registry';
import { Snapshotter } from './snapshot/snapshotter';
import { SubmissionReader } from './submission/submission-reader';

/** What a frame keeps for one run. Reading and acting share it. */
export class FrameState {
  readonly registry = new Registry();
  readonly observer = new PageObserver();
  readonly snapshotter: Snapshotter;
  readonly submissions: SubmissionReader;
  /** What had the focus when the policy last asked. */
  judgedFocus: Element | undefined;

  constructor(runId: string) {
    this.snapshotter = new Snapshotter(runId, this.registry, this.observer);
    this.submissions = new SubmissionReader(runId, this.observer);
  }
}
