import type { Changes } from '../../../../src/page/frame-acting';

/** What the page is expected to do after an action. */
export type ExpectedResponse =
  /** A click or a key: something should happen. */
  | 'reaction'
  /** Hovering: an item lights up at once, and its menu opens after a pause. */
  | 'menu'
  /** Typing into a search or autocomplete field: results come after a pause. */
  | 'suggestions'
  /** Typing, scrolling, loading: the action is its own result. */
  | 'nothing';

/** All are counted from the action, or from the last request or load that it caused. */
const CAPS = {
  /** A page that never stops changing. */
  activityMs: 400,
  animationMs: 2000,
  /** Unlike a style sheet's, a script's animation does not say whether it will end. */
  slidingMs: 800,
  busyMs: 3000,
  /** Covers the usual debounce and hover delays. */
  answerMs: 900,
  /** A button that only changed its look may have more to come. */
  contentMs: 250,
};
/** How long the page's own timers get to follow one change with the next. */
const TIMER_GRACE_MS = 50;

export const NO_CHANGES: Changes = {
  changed: false,
  contentChanges: 0,
  answered: false,
  restructured: false,
  toasts: [],
  quietMs: Number.MAX_SAFE_INTEGER,
  timersSet: false,
  framesRequested: false,
  animating: false,
  sliding: false,
  busy: false,
  missed: false,
  garbled: false,
  findings: {},
};

/** Merges the frames' reports. The first is from the frame that was acted in: it gives the value, and its findings win. */
export function mergeChanges(reports: Changes[]): Changes {
  const any = (key: keyof Changes): boolean => reports.some((report) => report[key]);
  return {
    ...(reports[0] ?? NO_CHANGES),
    changed: any('changed'),
    answered: any('answered'),
    restructured: any('restructured'),
    timersSet: any('timersSet'),
    framesRequested: any('framesRequested'),
    animating: any('animating'),
    sliding: any('sliding'),
    busy: any('busy'),
    missed: any('missed'),
    contentChanges: reports.reduce((sum, report) => sum + report.contentChanges, 0),
    findings: Object.fromEntries(
      reports
        .toReversed()
        .flatMap(({ findings }) => Object.entries(findings).filter(([, found]) => found !== undefined)),
    ),
    toasts: reports.flatMap((report) => report.toasts),
    quietMs: Math.min(NO_CHANGES.quietMs, ...reports.map((report) => report.quietMs)),
  };
}

interface Progress {
  expectation: ExpectedResponse;
  elapsedMs: number;
  /** `contentChanges` in the first report: what the page did at once. */
  immediateChanges: number;
}

/** Whether the page is likely to do more in answer to the action. Once it is quiet, only a timer or an animation frame can make it. */
export function isUnsettled(changes: Changes, { expectation, elapsedMs, immediateChanges }: Progress): boolean {
  if (changes.missed) return false;
  if (changes.animating && elapsedMs < CAPS.animationMs) return true;
  if (changes.sliding && elapsedMs < CAPS.slidingMs) return true;
  if (changes.busy && elapsedMs < CAPS.busyMs) return true;
  if (changes.quietMs === 0 && elapsedMs < CAPS.activityMs) return true;
  const hasShown = expectation === 'nothing' || changes.answered || changes.contentChanges > 0;
  // A canvas asks for frames for ever, and never shows anything.
  const framesMs = changes.findings.slight === 'canvas' ? 0 : changes.changed ? CAPS.contentMs : CAPS.answerMs;
  if (changes.framesRequested && !hasShown && elapsedMs < framesMs) return true;
  if (!changes.timersSet) return false;
  if (Math.min(changes.quietMs, elapsedMs) < TIMER_GRACE_MS && elapsedMs < CAPS.activityMs) return true;
  if (expectation === 'suggestions') return changes.contentChanges <= immediateChanges && elapsedMs < CAPS.answerMs;
  if (hasShown) return false;
  return elapsedMs < (changes.changed && expectation === 'reaction' ? CAPS.contentMs : CAPS.answerMs);
}
