import { compress } from '../../../src/page/compress';
import { contentOf, splitIntoTexts } from '../../../src/page/content';
import type { FrameSnapshot, MapLine, PageMap, PageRecords, TabInfo } from '../../../src/page/snapshot';
import { policyOf } from '../../../src/policy/policy';
import type { SeenPage } from '../../../src/routines/teaching/demonstration';
import type { FrameAddress } from '../../messaging/frame-calls';
import type { ActorDeps } from '../browser/act/tab-action';
import { topFrameOf } from '../browser/frames';
import { type ChromePageReader, createPageReader } from '../browser/read/page-reader';
import type { RunTab } from '../browser/run-tab';
import { guardingSettings } from '../current-settings';

type Shown = Pick<PageMap, 'lines' | 'above' | 'below' | 'records'>;

function seenPageOf(info: TabInfo, shown: Shown | undefined): SeenPage {
  const { redact } = policyOf(guardingSettings()).vault;
  const content = contentOf(shown, redact);
  return { ...info, content: { ...content, texts: [...splitIntoTexts([info.title], redact), ...content.texts] } };
}

/** A map's rows and messages do not say which frame they are from, so those of the other frames are known by their words. */
function withRecordsOf(others: MapLine[], { records }: FrameSnapshot, map: PageMap | undefined): PageRecords {
  const said = others.map(({ text }) => text).join('\n');
  const isOthers = (texts: string[]): boolean => texts.some((text) => text !== '' && said.includes(text));
  const rows = records?.rows ?? [];
  const isOwn = (list: string): boolean => rows.some((row) => row.list === list);
  return {
    rows: [...rows, ...(map?.records?.rows.filter(({ list, cells }) => !isOwn(list) && isOthers(cells)) ?? [])],
    messages: [...(records?.messages ?? []), ...(map?.records?.messages.filter(({ text }) => isOthers([text])) ?? [])],
  };
}

/** Reads the pages of a recording. */
export class PageReadings {
  readonly #reader: ChromePageReader;
  readonly #latest = new WeakMap<RunTab, { documents: number; map: PageMap }>();
  readonly #framePaths = new Map<string, string[]>();

  constructor(private readonly deps: ActorDeps) {
    this.#reader = createPageReader(deps);
  }

  /** The current tab with all its frames. This also finds the controls that only a listener gives away. */
  async read(signal: AbortSignal): Promise<SeenPage | undefined> {
    const tab = await this.deps.tabs.hold();
    const { documents } = tab.loads;
    const { map, current } = await this.#reader.observe(signal);
    if (!this.deps.options.mayVisit(current.url) || current.id !== tab.id || documents !== tab.loads.documents)
      return undefined;
    if (map) this.#latest.set(tab, { documents, map });
    const page = seenPageOf(current, map);
    if (map?.frameUrls.length) await this.learnFrames(tab.id, signal);
    return page;
  }

  /** A frame's own reading at the moment of a gesture, with the other frames as they were last read. */
  around(tab: RunTab, { frameId }: FrameAddress, own: FrameSnapshot, title: string): SeenPage {
    const latest = this.#latest.get(tab);
    const map = latest?.documents === tab.loads.documents ? latest.map : undefined;
    const isOther = ({ frameUrl }: MapLine): boolean => (frameId === 0 ? frameUrl !== undefined : frameUrl !== own.url);
    const others = map?.lines.filter(isOther) ?? [];
    const { lines } = compress(own.lines);
    const records = withRecordsOf(others, own, map);
    // Chrome names a page that has no title after its address, which must not pass for something new after the gesture.
    return frameId === 0
      ? seenPageOf(
          { id: tab.id, url: own.url, title: title || tab.info.title },
          { ...own, records, lines: [...lines, ...others] },
        )
      : seenPageOf(tab.info, { ...(map ?? own), records, lines: [...others, ...lines] });
  }

  /** The titles of the frames around this one, if they are known. */
  pathTo({ tabId, frameId }: FrameAddress): string[] | undefined {
    return frameId === 0 ? [] : this.#framePaths.get(`${tabId}:${frameId}`);
  }

  async learnFrames(tabId: number, signal: AbortSignal): Promise<void> {
    for (const { frameId, owners } of await this.deps.frames.pathsFrom(topFrameOf(tabId), signal))
      this.#framePaths.set(
        `${tabId}:${frameId}`,
        owners.map(({ title }) => title),
      );
  }

  stop(): Promise<void> {
    return this.#reader.clear();
  }
}
