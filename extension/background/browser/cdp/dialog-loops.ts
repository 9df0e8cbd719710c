import type { NativeDialog } from '../../../../src/page/effects';
import { closeDialog } from './dialogs';
import type { DebuggerSession } from './session';

/** A dialog that opens this soon after an answer came back by itself. */
const COMEBACK_MS = 1000;
/** A script that opens this many alerts, with no break in which the page answers, may never end. */
const MOST_ALERTS_WITHOUT_BREAK = 20;

/** Answers a tab's dialogs, and notices a page that opens them in a loop. Chrome lets no extension stop its script. */
export class DialogLoops {
  private answeredAt = 0;
  private alertsWithoutBreak = 0;

  constructor(private readonly cdp: DebuggerSession) {}

  /** The dialog, if it stays open for the driver. An alert has only one answer, so it is accepted unless it loops. */
  screen(dialog: NativeDialog): NativeDialog | undefined {
    if (dialog.kind !== 'alert')
      return Date.now() - this.answeredAt < COMEBACK_MS ? { ...dialog, again: true } : dialog;
    if (++this.alertsWithoutBreak > MOST_ALERTS_WITHOUT_BREAK) return { ...dialog, again: true };
    void this.acceptAlert();
    return undefined;
  }

  answer(accept: boolean, text?: string): Promise<void> {
    this.answeredAt = Date.now();
    this.alertsWithoutBreak = 0;
    return closeDialog(this.cdp, accept, text);
  }

  private async acceptAlert(): Promise<void> {
    await closeDialog(this.cdp, true);
    if (await this.cdp.trySend('Runtime.evaluate', { expression: '0' })) this.alertsWithoutBreak = 0;
  }
}
