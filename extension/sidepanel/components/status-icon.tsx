import {
  CircleAlert,
  CircleCheck,
  CirclePause,
  CircleQuestionMark,
  CircleStop,
  LoaderCircle,
  TriangleAlert,
} from 'lucide-preact';
import type { VNode } from 'preact';
import type { RunSummary } from '../../../src/run/summary';
import { shownStatus } from '../../../src/run/summary';

const ICONS = {
  running: LoaderCircle,
  waiting: CircleQuestionMark,
  paused: CirclePause,
  interrupted: CirclePause,
  done: CircleCheck,
  incomplete: TriangleAlert,
  failed: CircleAlert,
  stopped: CircleStop,
};

/** Decoration: put the status in words beside it. */
export function StatusIcon({ run }: { run: RunSummary }): VNode {
  const status = shownStatus(run);
  const Icon = ICONS[status];
  return <Icon class={`status-icon ${status}`} />;
}
