import type { Point } from '../page/browser';
import type { ChildFrame, FrameLine } from '../page/snapshot';
import { within } from '../time';
import { isConnected, rectOf } from './tree';

// No API says which frame an <iframe> holds. So the parent posts a random key into it, and the worker asks the frames who got it.

const PREFIX = 'frame-key:';
const keys = new WeakMap<Element, string>();
const frames = new Map<string, WeakRef<HTMLIFrameElement>>();
let received: string | undefined;
let arrival: Promise<void> | undefined;
let onReceived: (() => void) | undefined;

export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('');
}

export function isFrame(element: Element | null): element is HTMLIFrameElement {
  return element instanceof HTMLIFrameElement || element instanceof HTMLFrameElement;
}

function frameKeyOf(frame: HTMLIFrameElement): string {
  let key = keys.get(frame);
  if (!key) {
    for (const [old, ref] of frames) if (!ref.deref()) frames.delete(old);
    key = randomKey();
    keys.set(frame, key);
    frames.set(key, new WeakRef(frame));
  }
  return key;
}

export function childFrameOf(frame: HTMLIFrameElement): ChildFrame {
  return { key: frameKeyOf(frame), title: frame.title || frame.ariaLabel || frame.name };
}

/** Where a child frame's viewport lies in this one, and how much it is scaled. */
export function placementOf(frame: HTMLElement): FrameLine['origin'] {
  const { left, top, width } = rectOf(frame);
  const scale = frame.offsetWidth > 0 ? width / frame.offsetWidth : 1;
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: left + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    y: top + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
    scale,
  };
}

/** A point of this viewport, in that of a child frame. */
export function pointInFrame(frame: HTMLElement, point: Point): Point {
  const { x, y, scale } = placementOf(frame);
  return { x: (point.x - x) / scale, y: (point.y - y) / scale };
}

/** The frames of this document that have been given a key. */
export function knownFrames(): ChildFrame[] {
  return [...frames.keys()].flatMap((key) => frameElementOf(key) ?? []).map(childFrameOf);
}

/** The `<iframe>` of this document that has the key. */
export function frameElementOf(key: string): HTMLIFrameElement | undefined {
  const frame = frames.get(key)?.deref();
  return frame && isConnected(frame) ? frame : undefined;
}

export function postFrameKeys(wanted: string[]): void {
  for (const key of wanted) frameElementOf(key)?.contentWindow?.postMessage(PREFIX + key, '*');
}

function takeKey(event: MessageEvent): void {
  if (event.source !== parent || typeof event.data !== 'string' || !event.data.startsWith(PREFIX)) return;
  event.stopImmediatePropagation();
  received = event.data.slice(PREFIX.length);
  onReceived?.();
}

export function listenForFrameKeys(): void {
  if (window !== parent) addEventListener('message', takeKey, true);
}

/** This frame's key, if it has come or comes within `ms`. */
export async function receivedFrameKey(ms: number): Promise<string | undefined> {
  if (!received) {
    // `document.open()` drops every listener, and editors write their frames with it.
    listenForFrameKeys();
    arrival ??= new Promise((resolve) => {
      onReceived = resolve;
    });
    await within(ms, arrival);
  }
  return received;
}
