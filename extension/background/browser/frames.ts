import browser from 'webextension-polyfill';
import type { ChildFrame } from '../../../src/page/snapshot';
import { failure, ok, type Result } from '../../../src/result';
import { within } from '../../../src/time';
import type { FrameAddress, FrameCalls } from '../../messaging/frame-calls';

/** Frames nested deeper than this are not read. */
export const DEEPEST_FRAME = 6;

/** A frame, with the frames that enclose it. */
export interface FramePath extends FrameAddress {
  /** Each enclosing frame, outermost first, with the key of its `<iframe>` that leads on (see `frameElementOf`). */
  owners: { frame: FrameAddress; key: string; title: string }[];
}

const LINK_TIMEOUT_MS = 1000;
const KEY_WAIT_MS = 300;
const REMEMBERED_LINKS = 500;
const REMEMBERED_INDEXES = 5000;

export function topFrameOf(tabId: number): FramePath {
  return { tabId, frameId: 0, owners: [] };
}

function remember<Key, Value>(map: Map<Key, Value>, key: Key, value: Value, limit: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > limit) map.delete(map.keys().next().value as Key);
}

/** Frames that navigation events know nothing of, such as `srcdoc` and `data:` ones, still take a script. */
async function scriptedFrameIds(tabId: number): Promise<number[]> {
  const probe = { target: { tabId, allFrames: true }, func: (): number => 0, injectImmediately: true };
  const results = await browser.scripting.executeScript(probe).catch(() => []);
  return results.map(({ frameId }) => frameId);
}

/** Which frame each `<iframe>` holds, and which frame each index of the run lives in. */
export class FrameTree {
  #links = new Map<string, number>();
  #frameOfIndex = new Map<number, FramePath>();

  constructor(private readonly calls: FrameCalls) {}

  place(index: number, frame: FramePath): void {
    remember(this.#frameOfIndex, index, frame, REMEMBERED_INDEXES);
  }

  /** The frame that holds an index of the given tab. */
  async locate(index: number, tabId: number, signal: AbortSignal): Promise<Result<FramePath>> {
    const frame = this.#frameOfIndex.get(index) ?? (await this.#search(index, topFrameOf(tabId), signal));
    if (!frame)
      return failure('not_found', `There is no element [${index}] on the page; use an index from the current state`);
    if (frame.tabId !== tabId)
      return failure('invalid', `[${index}] is in tab ${frame.tabId}; switch to that tab first`);
    return ok(frame);
  }

  /** The frame inside an `<iframe>`, unless it is blocked, unscriptable or not there yet. */
  async childOf(parent: FramePath, child: ChildFrame, signal: AbortSignal): Promise<FramePath | undefined> {
    return (await this.childrenOf(parent, [child], signal))[0];
  }

  async childrenOf(parent: FramePath, children: ChildFrame[], signal: AbortSignal): Promise<(FramePath | undefined)[]> {
    const unknown = children.map(({ key }) => key).filter((key) => !this.#links.has(key));
    if (unknown.length > 0) await within(LINK_TIMEOUT_MS, this.#link(parent, unknown), signal);
    const { tabId, frameId: parentId, owners } = parent;
    return children.map(({ key, title }) => {
      const frameId = this.#links.get(key);
      if (frameId === undefined) return undefined;
      return { tabId, frameId, owners: [...owners, { frame: { tabId, frameId: parentId }, key, title }] };
    });
  }

  /** A frame, and every frame inside it that has been read. */
  async pathsFrom(frame: FramePath, signal: AbortSignal): Promise<FramePath[]> {
    const reply = await this.calls.call(frame, 'lookFor', [0], { signal, timeoutMs: LINK_TIMEOUT_MS, inject: false });
    const children = reply.ok ? await this.childrenOf(frame, reply.value.frames, signal) : [];
    const inner = await Promise.all(children.map((child) => (child ? this.pathsFrom(child, signal) : [])));
    return [frame, ...inner.flat()];
  }

  /** An `<iframe>` that is moved in the DOM gets a new frame. */
  unlink(key: string): void {
    this.#links.delete(key);
  }

  /** Ends when every key is linked, or every frame has been asked. */
  async #link(parent: FramePath, keys: string[]): Promise<void> {
    const { tabId } = parent;
    const linked = Promise.withResolvers<void>();
    const asked = new Set([0, parent.frameId, ...this.#links.values()]);
    const ask = async (frameId: number): Promise<void> => {
      if (asked.has(frameId)) return;
      asked.add(frameId);
      // The first call puts the script there, which must be listening before the key is posted.
      if (!(await this.calls.call({ tabId, frameId }, 'receivedFrameKey', [0])).ok) return;
      await this.calls.call(parent, 'postFrameKeys', [keys]);
      const key = await this.calls.call({ tabId, frameId }, 'receivedFrameKey', [KEY_WAIT_MS]);
      if (key.ok && key.value) remember(this.#links, key.value, frameId, REMEMBERED_LINKS);
      if (keys.every((wanted) => this.#links.has(wanted))) linked.resolve();
    };
    const known = (await browser.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
    for (const { frameId, parentFrameId } of known) if (parentFrameId !== parent.frameId) asked.add(frameId);
    const everyone = Promise.all([
      ...known.map(({ frameId }) => ask(frameId)),
      scriptedFrameIds(tabId).then((frameIds) => Promise.all(frameIds.map(ask))),
    ]);
    await Promise.race([linked.promise, everyone]);
  }

  /** After a restart of the worker, only the frames know their indexes. */
  async #search(index: number, frame: FramePath, signal: AbortSignal): Promise<FramePath | undefined> {
    const reply = await this.calls.call(frame, 'lookFor', [index], { signal, timeoutMs: 2000, inject: false });
    if (!reply.ok) return undefined;
    if (reply.value.held) {
      this.place(index, frame);
      return frame;
    }
    const children = await this.childrenOf(frame, reply.value.frames, signal);
    const found = await Promise.all(children.map((child) => child && this.#search(index, child, signal)));
    return found.find(Boolean);
  }
}
