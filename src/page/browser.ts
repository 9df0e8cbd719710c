import type { Result } from '../result';
import type { ListReader } from './collecting';
import type { Entry } from './edit-plan';
import type { Effects, NativeDialog } from './effects';
import type { ElementInfo } from './element-info';
import type { Modifier } from './keys';
import type { OutgoingRequest, RequestFilter } from './outgoing-request';
import type { PageDocument, PageLines, Snapshot, TabInfo } from './snapshot';
import type { AlteredSecret } from './typed-secret';

/**
 * How closely a text must name an option: in full, or (`loose`) but for an addition such as "(+47)".
 * With neither, whole words of its label will do.
 */
export type OptionMatch = 'exact' | 'loose';

export interface Point {
  x: number;
  y: number;
}

export interface Screenshot {
  /** A `data:image/jpeg` URL. */
  url: string;
  width: number;
  height: number;
}

export interface PageFile {
  name: string;
  type: string;
  base64: string;
}

export interface ClickOptions {
  button: 'left' | 'right' | 'middle';
  count: number;
  modifiers?: Modifier[];
  /** How long the button stays down, the last time. */
  holdMs?: number;
}

/** An index, a point in the last screenshot, or whatever has the keyboard focus. */
export type TargetRef = number | Point | 'focused';

/** Every method stops waiting when its signal aborts, and rejects with the signal's reason. */
export interface PageReader {
  observe(signal: AbortSignal): Promise<Snapshot>;
  /** Whether real content has landed since the last `observe`. Clocks, counters and carousels do not count. */
  isStale(signal: AbortSignal): Promise<boolean>;
  /** Resolves once `isStale` would be true, and perhaps never. */
  whenStale(signal: AbortSignal): Promise<void>;
  /** Fails if the element is gone or now stands for something else. */
  describe(target: TargetRef, signal: AbortSignal): Promise<Result<ElementInfo>>;
  /** Every reachable control of the page, off screen too, each with a usable index. `whole`: fail if a frame does not answer. */
  listControls(signal: AbortSignal, whole?: boolean): Promise<Result<ElementInfo[]>>;
  /** Matches anywhere on the page with their context and indexes. */
  findText(text: string, signal: AbortSignal): Promise<Result<PageLines>>;
  /** Every line of the page, off screen too, and without usable indexes. */
  readWhole(signal: AbortSignal): Promise<Result<PageLines>>;
  /** The whole page with its frames as Markdown, or a PDF's text. */
  readDocument(signal: AbortSignal): Promise<Result<PageDocument>>;
  /** The page printed as a PDF, or the PDF that the tab shows. `urls`: the documents that it has content of. */
  printPdf(signal: AbortSignal): Promise<Result<{ pdf: Blob; urls: string[] }>>;
  /** A downscaled screenshot of the current tab with the indexes drawn on it. */
  screenshot(signal: AbortSignal): Promise<Result<Screenshot>>;
}

export type Acted = Promise<Result<Effects>>;

/** Each action checks its target first, acts once, and waits for what it caused. */
export interface PageActor {
  navigate(url: string, signal: AbortSignal): Acted;
  goBack(signal: AbortSignal): Acted;
  /** Never sends a posted form again. */
  reload(signal: AbortSignal): Acted;
  openTab(url: string, signal: AbortSignal): Acted;
  switchTab(tabId: number, signal: AbortSignal): Acted;
  closeTab(tabId: number, signal: AbortSignal): Acted;
  click(index: number, options: ClickOptions, signal: AbortSignal): Acted;
  /** `point` is in the coordinates of the last screenshot. */
  clickAt(point: Point, signal: AbortSignal): Acted;
  hover(index: number, signal: AbortSignal): Acted;
  /** A point is in the coordinates of the last screenshot, and then so are `dx` and `dy`. */
  drag(from: number | Point, to: { index?: number; dx?: number; dy?: number }, signal: AbortSignal): Acted;
  inputText(index: number, entry: Entry, signal: AbortSignal): Acted;
  /** Without `find`, adds at the end. */
  editText(index: number, find: string | undefined, entry: Entry, signal: AbortSignal): Acted;
  typeText(entry: Entry, signal: AbortSignal): Acted;
  selectText(phrase: string, index: number | undefined, signal: AbortSignal): Acted;
  sendKeys(keys: string, signal: AbortSignal): Acted;
  scroll(
    options: { direction: 'up' | 'down'; sideways?: boolean; pixels?: number; index?: number },
    signal: AbortSignal,
  ): Acted;
  scrollToText(text: string, signal: AbortSignal): Acted;
  listOptions(index: number, signal: AbortSignal): Promise<Result<string[]>>;
  selectOption(index: number, text: string, signal: AbortSignal, match?: OptionMatch): Acted;
  uploadFile(index: number, file: PageFile, signal: AbortSignal): Acted;
  /** Sends a request that the filter stopped, as the page made it. The page does not get the answer. */
  resend(request: OutgoingRequest, signal: AbortSignal): Acted;
  answerDialog(accept: boolean, text: string | undefined, signal: AbortSignal): Acted;
}

/** One run's hold on the browser. */
export interface Browser extends PageReader, PageActor {
  lists: ListReader;
  /** The current site's latest answer of 429, Too Many Requests, if one has come since `time`. */
  throttledSince(time: number): { retryAfter?: string } | undefined;
  /** The current tab, from what is already known: no call to the page. */
  currentTab(): TabInfo;
  /** The native dialog that is open now. */
  openDialog(): NativeDialog | undefined;
  /** Takes the current tab, and says whether its writes pass the filter. Without the debugger they do not. */
  seesWrites(signal: AbortSignal): Promise<boolean>;
  /** False only if the current tab's documents can vouch that no click, key or drop has reached them since `time`. */
  sawInputSince(time: number, signal: AbortSignal): Promise<boolean>;
  /** Leaves the tabs to the user: no highlights, no debugger, nothing intercepted. The next call takes them again. */
  release(): Promise<void>;
  /** `release`, for good. */
  close(): Promise<void>;
}

/** What happens to a run's tabs without the run asking. */
export type BrowserSignal =
  | { type: 'tabs_changed'; tabIds: number[]; currentTabId: number }
  | { type: 'last_tab_closed' }
  /** The last tab went with its window, as it does when the browser quits. */
  | { type: 'window_closed' }
  | { type: 'debugger_cancelled' }
  | { type: 'input_mode'; mode: 'trusted' | 'synthetic'; policyRefusal?: string }
  /** The run has let go of a page that still retries a stopped request, which stays blocked until the page goes. */
  | { type: 'retries_blocked' }
  | { type: 'user_acted'; how: 'typed' | 'navigated' }
  | { type: 'browser_prompt'; prompt: 'print' | 'authentication' | 'dialog' };

export interface BrowserOptions {
  runId: string;
  tabIds: number[];
  currentTabId: number;
  /** Indexes below this one were used before the worker restarted. */
  firstIndex: number;
  highlights: boolean;
  /** A person works the tabs, so nothing is answered, stopped or rearranged for them. */
  onlyWatches?: boolean;
  /** The name of the group for tabs that the run opens. */
  groupTitle: string;
  /** The user's site rules. A URL that fails is neither loaded on request, read nor acted on, in any frame. */
  mayVisit(url: string): boolean;
  requests: RequestFilter;
  /** Called before any text that may hold these shapes is returned. */
  onAlteredSecrets(altered: AlteredSecret[]): void;
  /** Makes a download one of the run's files, and gives its name there. `urls`: where its content may be from. */
  keepDownload(file: File, urls: string[]): Promise<string>;
  onSignal(signal: BrowserSignal): void;
}
