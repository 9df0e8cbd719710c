import { notice } from '../../../src/notice';
import type { BrowserSignal } from '../../../src/page/browser';
import type { Halt } from '../../../src/run/run';
import type { RunSummary } from '../../../src/run/summary';

type Disturbance = Exclude<BrowserSignal, { type: 'tabs_changed' | 'input_mode' | 'retries_blocked' }>;

/** Whether what happened in the browser stops a live run. */
export function halts(signal: Disturbance, { status, question }: RunSummary): boolean {
  if (signal.type === 'last_tab_closed' || signal.type === 'window_closed') return true;
  // Whoever is asked a question may work in the page. Edits before an approval only make the gate ask again.
  const isUsersTurn =
    question !== undefined && signal.type === 'user_acted' && (question.kind !== 'approval' || signal.how === 'typed');
  return status !== 'paused' && !isUsersTurn;
}

export function haltFor(signal: Disturbance): Halt {
  switch (signal.type) {
    case 'last_tab_closed':
      return { status: 'failed', reason: notice('error_tab_closed') };
    case 'window_closed':
      return { status: 'interrupted', reason: notice('interrupted_window_closed') };
    case 'debugger_cancelled':
      return { status: 'paused', reason: notice('paused_debugger_cancelled') };
    case 'user_acted':
      return { status: 'paused', reason: notice(`paused_user_${signal.how}`) };
    case 'browser_prompt':
      return { status: 'paused', reason: notice(`paused_prompt_${signal.prompt}`) };
  }
}
