import type { SnapshotRequest } from '../../../../src/page/snapshot';
import { fail, type Result } from '../../../../src/result';
import { abortable } from '../../../../src/time';
import { ListenerProbe } from '../cdp/listener-probe';
import { type FramePath, topFrameOf } from '../frames';
import type { RunTab } from '../run-tab';
import { type FrameAccess, type Gathered, gather } from './gather';
import { explainFailure, unlessObstructed } from './unreadable';

const LATER_PROBE_MS = 200;
const REMEMBERED_FRAMES = 100;
const CLEARING = { inject: false, timeoutMs: 500 };

/** Takes snapshots of whole tabs, listeners included, and remembers the frames in which that installed observers. */
export class TabScanner {
  readonly #listeners: ListenerProbe;
  readonly #visited = new Map<string, FramePath>();
  #laterProbe: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly access: FrameAccess,
    runId: string,
  ) {
    this.#listeners = new ListenerProbe(runId);
  }

  scan(tab: RunTab, request: SnapshotRequest, signal: AbortSignal): Promise<Result<Gathered>> {
    return unlessObstructed(tab, this.access.mayVisit, () => this.#scan(tab, request, signal), fail);
  }

  async clear(): Promise<void> {
    const frames = [...this.#visited.values()];
    this.#visited.clear();
    clearTimeout(this.#laterProbe);
    await Promise.all(frames.map((frame) => this.access.calls.call(frame, 'stopReading', [], CLEARING)));
  }

  async #scan(tab: RunTab, request: SnapshotRequest, signal: AbortSignal): Promise<Result<Gathered>> {
    const read = async (): ReturnType<typeof gather> => {
      const page = await gather(this.access, topFrameOf(tab.id), request, signal);
      for (const { path } of page.ok ? page.value.frames : []) this.#noteVisited(path);
      return page;
    };
    clearTimeout(this.#laterProbe);
    const { findings } = this.#listeners;
    let page = await read();
    if (!page.ok && page.error.code === 'page_changed') page = await read();
    if (page.ok) await abortable(this.#probe(tab, page.value), signal);
    // A probe that was already under way may be the one that found something.
    if (page.ok && this.#listeners.findings !== findings) page = await read();
    return page.ok ? page : explainFailure(tab, page.error);
  }

  async #probe({ cdp }: RunTab, { frames }: Gathered): Promise<void> {
    const { documentKey } = frames[0].snapshot;
    const hasFrames = frames.length > 1;
    const unprobed = frames.filter(({ snapshot }) => snapshot.unprobed);
    const inFrames = unprobed.some(({ path }) => path.frameId !== 0);
    // Listeners can be added to old elements too. Those are probed while the model thinks.
    this.#laterProbe = setTimeout(() => this.#listeners.probe(cdp, documentKey, 'all', hasFrames), LATER_PROBE_MS);
    await (unprobed.length > 0 ? this.#listeners.probe(cdp, documentKey, 'new', inFrames) : this.#listeners.running);
  }

  #noteVisited(path: FramePath): void {
    const key = `${path.tabId}:${path.frameId}`;
    this.#visited.delete(key);
    this.#visited.set(key, path);
    const [oldest] = this.#visited;
    if (!oldest || this.#visited.size <= REMEMBERED_FRAMES) return;
    this.#visited.delete(oldest[0]);
    void this.access.calls.call(oldest[1], 'stopReading', [], CLEARING);
  }
}
