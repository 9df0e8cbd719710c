import type { BrowserOptions, PageReader, PageState, Point, Screenshot, TargetRef } from '../../../../src/page/browser';
import { compress, fitBudget } from '../../../../src/page/compress';
import type { ElementFacts } from '../../../../src/page/element-facts';
import { passagesAround } from '../../../../src/page/passages';
import { renderLeftOut, renderLine, renderMap, renderNote } from '../../../../src/page/render';
import type { SnapshotRequest } from '../../../../src/page/snapshot';
import { wallOf } from '../../../../src/page/walls';
import { fail, messageOf, ok, type Result } from '../../../../src/result';
import { quote } from '../../../../src/text';
import { abortable } from '../../../../src/time';
import type { FrameCalls } from '../../../messaging/frame-calls';
import { type FramePath, type FrameTree, topFrameOf } from '../frames';
import type { RunTab } from '../run-tab';
import type { RunTabs } from '../run-tabs';
import { describeAll, describeTarget } from './describe';
import { readDocument } from './document';
import { type FrameAccess, type Gathered, gather } from './gather';
import { ListenerProbe } from './listener-probe';
import { Numbering } from './numbering';
import { capture, compose, sceneOf } from './screenshot';
import { hasNewContent, whenNewContent } from './staleness';
import { explainFailure, PDF_NOTE, unlessObstructed } from './unreadable';

export interface ReaderDeps {
  tabs: RunTabs;
  calls: FrameCalls;
  frames: FrameTree;
  options: BrowserOptions;
}

export interface ChromePageReader extends PageReader {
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

const LATER_PROBE_MS = 200;
const REMEMBERED_FRAMES = 100;

class Reader implements ChromePageReader {
  readonly #access: FrameAccess;
  readonly #numbering: Numbering;
  readonly #listeners: ListenerProbe;
  #laterProbe: ReturnType<typeof setTimeout> | undefined;
  readonly #visited = new Map<string, FramePath>();
  #view: View | undefined;
  #picture: { tabId: number; width: number; height: number; scale: number } | undefined;

  constructor(private readonly deps: ReaderDeps) {
    this.#access = { calls: deps.calls, frames: deps.frames, mayVisit: (url) => deps.options.mayVisit(url) };
    this.#listeners = new ListenerProbe(deps.options.runId);
    this.#numbering = new Numbering(this.#access, Math.max(1, deps.options.firstIndex));
  }

  async observe(signal: AbortSignal): Promise<PageState> {
    const { tabs, options } = this.deps;
    const tab = tabs.current;
    const { documents } = tab.loads;
    const last = this.#view;
    const [page] = await Promise.all([this.#read({ scope: 'step' }, signal), tabs.refresh(tab)]);
    const state = (text: string, wall?: PageState['wall']): PageState => ({
      tabs: tabs.list(),
      current: { ...tab.info },
      text,
      dialog: tab.dialog,
      wall,
      nextIndex: this.#numbering.next,
    });
    if (!page.ok || page.value.frames[0].snapshot.content === 'pdf') {
      this.#view = { ...(last?.tab === tab ? last : { shown: new Set() }), tab, documents, frames: [], stale: false };
      return state(renderNote(page.ok ? PDF_NOTE : page.error));
    }
    const { frames, lines } = page.value;
    const [{ snapshot }] = frames;
    const map = compress(lines);
    this.#numbering.number(page.value, map.lines, options.highlights);
    const { documentKey } = snapshot;
    // The model never acted on a view that went stale, so what was new in it still is.
    const earlier = last?.documentKey === documentKey ? (last.stale ? last.earlier : last.shown) : undefined;
    const shown = new Set(map.lines.flatMap((line) => (line.kind === 'control' ? line.index : [])));
    this.#view = { tab, documents, frames: frames.map(({ path }) => path), documentKey, shown, earlier };
    // Listeners can be added to old elements too. That is looked into while the model thinks.
    clearTimeout(this.#laterProbe);
    this.#laterProbe = setTimeout(
      () => this.#listeners.probe(tab.session, documentKey, 'all', frames.length > 1),
      LATER_PROBE_MS,
    );
    const text = renderMap(snapshot, map, (index) => earlier !== undefined && !earlier.has(index));
    const frameTexts = frames.slice(1).map((frame) => ({
      url: frame.snapshot.url,
      text: map.lines.flatMap((line) => (line.frame === frame ? renderLine(line) : [])).join('\n'),
    }));
    return { ...state(text, wallOf(lines)), frameTexts, documentKey };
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

  describe(target: TargetRef, signal: AbortSignal): Promise<Result<ElementFacts>> {
    const located = typeof target === 'object' ? this.toViewportPoint(target) : ok(target);
    if (!located.ok) return Promise.resolve(located);
    return this.#inTab((tab) => describeTarget(this.#access, tab.id, located.value, signal));
  }

  async listControls(signal: AbortSignal): Promise<Result<ElementFacts[]>> {
    const page = await this.#read({ scope: 'page' }, signal);
    if (!page.ok) return page;
    this.#numbering.number(page.value, page.value.lines);
    return this.#inTab(async () => ok(await describeAll(this.#access, page.value, signal)));
  }

  async findText(text: string, signal: AbortSignal): Promise<Result<string>> {
    const page = await this.#read({ scope: 'page', find: text }, signal);
    if (!page.ok) return page;
    let found: string[];
    if (page.value.frames[0].snapshot.content === 'pdf') {
      const document = await this.readDocument(signal);
      if (!document.ok) return document;
      found = passagesAround(document.value, text).map((line) => renderLine(line));
    } else {
      const { lines, leftOut } = fitBudget(page.value.lines, 5000);
      this.#numbering.number(page.value, lines);
      found = [...lines.map((line) => renderLine(line)), ...renderLeftOut(leftOut)];
      if (lines.every(({ kind }) => kind === 'frame')) found.unshift(`No match for ${quote(text, 100)}.`);
    }
    return ok(found.join('\n') || `No match for ${quote(text, 100)}.`);
  }

  readDocument(signal: AbortSignal): Promise<Result<string>> {
    return this.#inTab(async (tab) => {
      const text = await readDocument(this.#access, topFrameOf(tab.id), signal);
      return text.ok ? text : fail(explainFailure(tab, text.error));
    });
  }

  async screenshot(signal: AbortSignal): Promise<Result<Screenshot>> {
    const page = await this.#read({ scope: 'glance' }, signal);
    if (!page.ok) return page;
    const { lines } = compress(page.value.lines);
    this.#numbering.number(page.value, lines);
    const scene = sceneOf(page.value, lines);
    return this.#inTab(async (tab) => {
      if (!tab.session.attached)
        return fail('No screenshot can be taken while the debugger is displaced; use the element map');
      try {
        const { documents } = tab.loads;
        const picture = await compose(await capture(tab.session, signal), scene);
        if (documents !== tab.loads.documents)
          return fail('The page changed while the screenshot was taken; ask again');
        this.#picture = {
          tabId: tab.id,
          width: picture.width,
          height: picture.height,
          scale: scene.viewport.width / picture.width,
        };
        return ok(picture);
      } catch (error) {
        signal.throwIfAborted();
        return fail(`The screenshot failed: ${messageOf(error)}`);
      }
    });
  }

  toViewportPoint({ x, y }: Point): Result<Point> {
    if (this.#picture?.tabId !== this.deps.tabs.current.id)
      return fail('There is no screenshot of this tab; take one first');
    const { width, height, scale } = this.#picture;
    if (x < 0 || y < 0 || x >= width || y >= height)
      return fail(`(${x}, ${y}) is outside the screenshot, which is ${width}×${height}`);
    return ok({ x: x * scale, y: y * scale });
  }

  async clear(): Promise<void> {
    const frames = [...this.#visited.values()];
    this.#visited.clear();
    clearTimeout(this.#laterProbe);
    this.#view = undefined;
    await Promise.all(
      frames.map((frame) => this.deps.calls.call(frame, 'stopReading', [], { inject: false, timeoutMs: 500 })),
    );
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
    return this.#inTab(async (tab) => {
      const read = async (): ReturnType<typeof gather> => {
        const page = await gather(this.#access, topFrameOf(tab.id), request, signal);
        for (const { path } of page.ok ? page.value.frames : []) this.#noteVisited(path);
        return page;
      };
      let page = await read();
      if (!page.ok && page.error.reason === 'gone') page = await read();
      if (page.ok && (await abortable(this.#probeNew(tab, page.value), signal))) page = await read();
      return page.ok ? page : fail(explainFailure(tab, page.error));
    });
  }

  async #probeNew({ session }: RunTab, { frames }: Gathered): Promise<boolean> {
    const unprobed = frames.filter(({ snapshot }) => snapshot.unprobed);
    const inFrames = unprobed.some(({ path }) => path.frameId !== 0);
    return unprobed.length > 0 && this.#listeners.probe(session, frames[0].snapshot.documentKey, 'new', inFrames);
  }

  #noteVisited(path: FramePath): void {
    const key = `${path.tabId}:${path.frameId}`;
    this.#visited.delete(key);
    this.#visited.set(key, path);
    const [oldest] = this.#visited;
    if (!oldest || this.#visited.size <= REMEMBERED_FRAMES) return;
    this.#visited.delete(oldest[0]);
    void this.deps.calls.call(oldest[1], 'stopReading', [], { inject: false });
  }
}

export function createPageReader(deps: ReaderDeps): ChromePageReader {
  return new Reader(deps);
}
