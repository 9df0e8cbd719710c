import { blockerOf } from '../../../../src/page/blockers';
import type { BrowserOptions, PageReader, Point, Screenshot, TargetRef } from '../../../../src/page/browser';
import type { ListReader } from '../../../../src/page/collecting';
import { compress, fitBudget } from '../../../../src/page/compress';
import type { ElementInfo } from '../../../../src/page/element-info';
import { passagesAround } from '../../../../src/page/passages';
import type { PageDocument, PageLines, Snapshot, SnapshotRequest } from '../../../../src/page/snapshot';
import { type Failure, fail, failure, ok, type Result } from '../../../../src/result';
import { abortable } from '../../../../src/time';
import type { FrameCalls } from '../../../messaging/frame-calls';
import { type FramePath, type FrameTree, topFrameOf } from '../frames';
import { hookHistoryIn } from '../page-hooks';
import type { RunTab } from '../run-tab';
import type { RunTabs } from '../run-tabs';
import { describeAll, describeTarget } from './describe';
import { readDocument } from './document';
import { type FrameAccess, type Gathered, recordsIn } from './gather';
import { createListReader } from './lists';
import { Numbering } from './numbering';
import { printPdf } from './print';
import { Camera, hidesAllOf, sceneOf } from './screenshot';
import { hasNewContent, whenNewContent } from './staleness';
import { TabScanner } from './tab-scanner';
import { explainFailure, PDF_NOTE, unlessObstructed } from './unreadable';

export interface ReaderDeps {
  tabs: RunTabs;
  calls: FrameCalls;
  frames: FrameTree;
  options: BrowserOptions;
}

export interface ChromePageReader extends PageReader {
  lists: ListReader;
  /** Removes highlights and observers from every frame that was read. */
  clear(): Promise<void>;
  /** From the last screenshot to CSS pixels of the top frame. */
  toViewportPoint(point: Point): Result<Point>;
}

/** What the last step read. */
interface View {
  tab: RunTab;
  documents: number;
  frames: FramePath[];
  documentKey?: string;
  shown: Set<number>;
  /** What the step before it showed of the same document. */
  earlier?: Set<number>;
  stale?: boolean;
}

const FOUND_TEXT_BUDGET = 5000;

class Reader implements ChromePageReader {
  readonly lists: ListReader;
  readonly #access: FrameAccess;
  readonly #numbering: Numbering;
  readonly #scanner: TabScanner;
  readonly #camera = new Camera();
  #view: View | undefined;

  constructor(private readonly deps: ReaderDeps) {
    this.#access = { calls: deps.calls, frames: deps.frames, mayVisit: (url) => deps.options.mayVisit(url) };
    this.#scanner = new TabScanner(this.#access, deps.options.runId);
    this.#numbering = new Numbering(this.#access, Math.max(1, deps.options.firstIndex));
    this.lists = createListReader(deps.tabs, this.#access, this.#numbering);
  }

  async observe(signal: AbortSignal): Promise<Snapshot> {
    const { tabs, options } = this.deps;
    const tab = tabs.current;
    const { documents } = tab.loads;
    const last = this.#view;
    const [page] = await Promise.all([this.#read({ scope: 'step' }, signal), tabs.refresh(tab)]);
    const state = { tabs: tabs.list(), current: { ...tab.info }, dialog: tab.dialog };
    if (!page.ok || page.value.frames[0].snapshot.content === 'pdf') {
      this.#view = { ...(last?.tab === tab ? last : { shown: new Set() }), tab, documents, frames: [], stale: false };
      const unreadable: Failure = page.ok ? { code: 'unavailable', message: PDF_NOTE } : page.error;
      return { ...state, nextIndex: this.#numbering.next, unreadable };
    }
    hookHistoryIn(tab);
    const { frames, lines } = page.value;
    const [{ snapshot }] = frames;
    const map = compress(lines);
    this.#numbering.number(page.value, map.lines, options.highlights);
    const { documentKey } = snapshot;
    // The model never acted on a view that went stale, so what was new in it still is.
    const earlier = last?.documentKey === documentKey ? (last.stale ? last.earlier : last.shown) : undefined;
    const shown = new Set(map.lines.flatMap((line) => (line.kind === 'control' ? line.index : [])));
    this.#view = { tab, documents, frames: frames.map(({ path }) => path), documentKey, shown, earlier };
    return {
      ...state,
      nextIndex: this.#numbering.next,
      map: {
        url: snapshot.url,
        lines: map.lines.map(({ frame, ...line }) => ({
          ...line,
          isNew: line.kind === 'control' && earlier !== undefined && !earlier.has(line.index),
          frameUrl: frame === frames[0] ? undefined : frame.snapshot.url,
        })),
        leftOut: map.leftOut,
        records: recordsIn(page.value),
        above: snapshot.above,
        below: snapshot.below,
        documentKey,
        screenHeight: snapshot.viewport.height,
        loading: snapshot.content === 'loading',
        frameUrls: frames.slice(1).map((frame) => frame.snapshot.url),
        blocker: blockerOf(lines),
      },
    };
  }

  async isStale(signal: AbortSignal): Promise<boolean> {
    const view = this.#view;
    if (!view) return false;
    const check = (): Promise<boolean> => hasNewContent(this.deps.calls, view.frames, signal);
    view.stale ||=
      this.#hasMoved(view) ||
      (await unlessObstructed(
        view.tab,
        () => true,
        check,
        () => view.frames.length > 0,
      ));
    return view.stale;
  }

  async whenStale(signal: AbortSignal): Promise<void> {
    const view = this.#view;
    if (!view) return abortable(new Promise(() => {}), signal);
    const ended = new AbortController();
    const landed = whenNewContent(this.deps.calls, view.frames, AbortSignal.any([signal, ended.signal])).then(
      () => true,
    );
    landed.catch(() => {});
    try {
      while (!this.#hasMoved(view) && !(await abortable(Promise.race([landed, view.tab.nextEvent()]), signal)));
      view.stale = true;
    } finally {
      ended.abort();
    }
  }

  describe(target: TargetRef, signal: AbortSignal): Promise<Result<ElementInfo>> {
    const located = typeof target === 'object' ? this.toViewportPoint(target) : ok(target);
    if (!located.ok) return Promise.resolve(located);
    return this.#inTab((tab) => describeTarget(this.#access, tab.id, located.value, signal));
  }

  async listControls(signal: AbortSignal, whole = false): Promise<Result<ElementInfo[]>> {
    const page = await this.#read({ scope: 'page' }, signal);
    if (!page.ok) return page;
    this.#numbering.number(page.value, page.value.lines);
    return this.#inTab(async () => {
      const { controls, timedOut } = await describeAll(this.#access, page.value, signal);
      return whole && (timedOut || page.value.timedOut)
        ? failure('timeout', 'A frame is not responding')
        : ok(controls);
    });
  }

  async findText(text: string, signal: AbortSignal): Promise<Result<PageLines>> {
    const page = await this.#read({ scope: 'page', find: text }, signal);
    if (!page.ok) return page;
    const { url, content } = page.value.frames[0].snapshot;
    if (content === 'pdf') {
      const document = await this.readDocument(signal);
      return document.ok ? ok({ url, ...fitBudget(passagesAround(document.value.text, text)) }) : document;
    }
    const found = fitBudget(page.value.lines, FOUND_TEXT_BUDGET);
    this.#numbering.number(page.value, found.lines);
    const lines = found.lines.map(({ frame, ...line }) => ({ ...line, frameUrl: frame.snapshot.url }));
    return ok({ ...found, url, lines, records: recordsIn(page.value) });
  }

  async readWhole(signal: AbortSignal): Promise<Result<PageLines>> {
    const page = await this.#read({ scope: 'page', withText: true }, signal);
    if (!page.ok) return page;
    if (page.value.timedOut) return failure('timeout', 'A frame is not responding');
    const lines = page.value.lines.map(({ frame, ...line }) => ({ ...line, frameUrl: frame.snapshot.url }));
    const leftOut = { controls: 0, texts: 0, shortened: false };
    return ok({ url: page.value.frames[0].snapshot.url, lines, leftOut, records: recordsIn(page.value) });
  }

  readDocument(signal: AbortSignal): Promise<Result<PageDocument>> {
    return this.#inTab(async (tab) => {
      const text = await readDocument(this.#access, topFrameOf(tab.id), signal);
      return text.ok ? text : explainFailure(tab, text.error);
    });
  }

  async printPdf(signal: AbortSignal): ReturnType<PageReader['printPdf']> {
    const page = await this.#read({ scope: 'glance' }, signal);
    if (!page.ok) return page;
    return this.#inTab((tab) => printPdf(tab, page.value.frames[0].snapshot.content === 'pdf', this.#access, signal));
  }

  async screenshot(signal: AbortSignal): Promise<Result<Screenshot>> {
    const page = await this.#read({ scope: 'glance' }, signal);
    if (!page.ok) return page;
    const { lines } = compress(page.value.lines);
    this.#numbering.number(page.value, lines);
    const scene = sceneOf(page.value, lines);
    const shot = await this.#inTab((tab) => this.#camera.take(tab, scene, signal));
    if (!shot.ok) return shot;
    // Capturing can take a while, in which what was to be painted over may have moved or come up.
    const after = await this.#read({ scope: 'glance' }, signal);
    if (!after.ok) return after;
    return hidesAllOf(scene, sceneOf(after.value, []))
      ? shot
      : failure('page_changed', 'The page changed while the screenshot was taken; ask again');
  }

  toViewportPoint(point: Point): Result<Point> {
    return this.#camera.toViewportPoint(point, this.deps.tabs.current.id);
  }

  clear(): Promise<void> {
    this.#view = undefined;
    return this.#scanner.clear();
  }

  #hasMoved({ tab, documents, frames }: View): boolean {
    return (
      tab !== this.deps.tabs.current ||
      tab.loads.documents !== documents ||
      (tab.dialog !== undefined && frames.length > 0)
    );
  }

  #inTab<Value>(work: (tab: RunTab) => Promise<Result<Value>>): Promise<Result<Value>> {
    const tab = this.deps.tabs.current;
    return unlessObstructed(tab, this.#access.mayVisit, () => work(tab), fail);
  }

  #read(request: SnapshotRequest, signal: AbortSignal): Promise<Result<Gathered>> {
    return this.#scanner.scan(this.deps.tabs.current, request, signal);
  }
}

export function createPageReader(deps: ReaderDeps): ChromePageReader {
  return new Reader(deps);
}
