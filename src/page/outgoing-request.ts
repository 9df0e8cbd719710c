/** A request with a method that may write, seen before it leaves the browser. */
export interface OutgoingRequest {
  method: string;
  url: string;
  /** A form loads a page or a frame, and nothing waits for a beacon's answer. */
  type: 'form' | 'script' | 'beacon';
  /** With names in lower case. */
  headers: Record<string, string>;
  /** Undefined if Chrome does not give all of it, as for a file. */
  body: Uint8Array<ArrayBuffer> | undefined;
  /** The tab's address at the time. */
  pageUrl: string;
  /** The tab has loaded another page since the latest action began. */
  afterLoad: boolean;
  /** `document` counts the tab's pages. The frame and its session are the debugger's. */
  source: { tabId: number; document: number; frameId: string; sessionId?: string };
}

/** Decides which of a page's writes may leave the browser. */
export interface RequestFilter {
  /** Which of them the user wants to be asked about, if any. */
  scope(): 'risky' | 'all' | undefined;
  /** Answers at once, since Chrome sends a request that is still held when the debugger detaches. */
  maySend(request: OutgoingRequest): boolean;
  /** Whether a tab that the current action opens may send no write before the filter sees its requests. */
  guardsNewTabs(): boolean;
  /** Whether a write that Chrome still holds for a dead worker may be one that must not go out. */
  distrustsHeldWrites(): boolean;
  /** The stopped requests that their pages keep trying. */
  retried(): OutgoingRequest[];
}
