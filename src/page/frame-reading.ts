import type { Result } from '../result';
import type { Point, TargetRef } from './browser';
import type { FrameCollecting } from './collecting';
import type { ElementInfo } from './element-info';
import type { ChildFrame, FrameSnapshot, SnapshotRequest } from './snapshot';

/** The facts, or the frame in which to ask again. */
export type Description = { facts: ElementInfo } | { frame: ChildFrame; target: Point | 'focused' };

interface FrameMarkdown {
  /** Each frame's key stands where its content belongs. */
  markdown: string;
  frames: ChildFrame[];
}

/** What the worker can ask a frame to read. */
export interface FrameReading extends FrameCollecting {
  snapshot(request: SnapshotRequest): FrameSnapshot | Promise<FrameSnapshot>;
  /** Gives out indexes for the tickets of a snapshot, and draws the indexes in `highlighted`. */
  assign(indexes: [ticket: number, index: number][], highlighted?: number[]): void;
  /** A point is in this frame's viewport. */
  describe(target: TargetRef): Result<Description>;
  describeAll(indexes: number[]): ElementInfo[];
  /** Whether content has landed since the last step, or lands within `ms`. Undefined in a document that no step read. */
  awaitNewContent(ms: number): Promise<boolean | undefined>;
  stopAwaiting(): void;
  /** Undefined until the converter has been injected. */
  markdown(): Promise<({ url: string } & (FrameMarkdown | { pdfUrl: string })) | undefined>;
  /** Outlines one element, or none. Says whether it is in this frame. */
  spotlight(index: number | null): boolean;
  /** Removes highlights and observers. The indexes stay good. */
  stopReading(): void;
  lookFor(index: number): { held: boolean; frames: ChildFrame[] };
  postFrameKeys(keys: string[]): void;
  receivedFrameKey(ms: number): Promise<string | undefined>;
}

export type ProbeEvents = Record<'new' | 'all' | 'subtree' | 'element' | 'listens', string>;

/** The DOM events by which the debugger and the content script find listeners together. */
export function probeEventsOf(runId: string): ProbeEvents {
  return { new: `${runId}n`, all: `${runId}a`, subtree: `${runId}s`, element: `${runId}e`, listens: `${runId}l` };
}

/** `name` is the target as the model knows it: `[7]`. */
export function goneMessage(name: string): string {
  return `${name} is no longer on the page; use an index from the current state`;
}
