let isRecorded: (tabId: number) => boolean = () => false;

/** A run must not start in such a tab: it would take the debugger, and its input would pass for the person's. */
export function isBeingRecorded(tabId: number): boolean {
  return isRecorded(tabId);
}

export function claimTabs(holds: (tabId: number) => boolean, signal: AbortSignal): void {
  isRecorded = holds;
  signal.addEventListener('abort', () => {
    isRecorded = () => false;
  });
}
