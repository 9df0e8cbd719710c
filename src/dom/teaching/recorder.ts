import type { RecorderOrder, RecorderReport } from '../../page/gesture';
import { frameUrl } from '../frame-url';
import { recordChoices } from './choices';
import { listenerUntil } from './events';
import { recordHoverMenus } from './hover-menus';
import { recordKeyboard } from './keyboard';
import { showMark } from './mark';
import { recordPointer } from './pointer';
import { Reporter } from './reporter';
import { recordScrolling } from './scrolling';
import { recordSelections } from './selections';
import type { RecorderTools } from './tools';
import { TypingRecorder } from './typing';

/** Reports what a person does in this frame, until the signal aborts. Returns what takes the worker's orders. */
export function startRecorder(
  tools: RecorderTools,
  { label, isFirst }: { label: string; isFirst: boolean },
  send: (report: RecorderReport) => void,
  signal: AbortSignal,
): (order: RecorderOrder) => void {
  const reporter = new Reporter(tools, send);
  const typing = new TypingRecorder(reporter);
  const listen = listenerUntil(signal);
  // First, so that it has heard a key or a press by the time that begins a gesture.
  recordHoverMenus(reporter, listen);
  recordPointer(reporter, listen);
  recordKeyboard(reporter, typing, listen);
  recordChoices(reporter, typing, listen);
  recordScrolling(reporter, listen);
  recordSelections(reporter);
  listen('pagehide', () => reporter.end());
  listen('load', ({ target }) => target instanceof HTMLIFrameElement && send({ type: 'moved', scrolled: false }));
  if (window === top) showMark(tools, label, signal);
  signal.addEventListener('abort', () => {
    reporter.end();
    tools.leave();
  });
  const [early] = isFirst ? performance.getEntriesByType('first-input') : [];
  send({ type: 'listening', url: frameUrl(), firstInputAt: early ? performance.timeOrigin + early.startTime : 0 });

  return (order) => {
    if (order.type === 'flush') {
      reporter.current?.onEnd?.();
      send({ type: 'flushed' });
    } else if (order.type === 'watch') reporter.watch();
    else reporter.settle(order.id);
  };
}
