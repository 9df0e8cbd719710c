import type { ChildFrame } from './frame-reading';

/** Stands for a sensitive value of any length, which is a secret too. */
export const MASK = '••••••';

/** In CSS pixels of a frame's viewport. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The part of a frame that is on screen, and the somewhat larger part that is read. */
export interface ReadingWindow {
  view: Box;
  reach: Box;
}

interface LineBase {
  /** Page text, a control's name, or one of our notes. */
  text: string;
  depth: number;
  /** Just off screen. */
  near?: boolean;
  /** In a dialog or fixed bar, which comes late in the markup but first on the screen. */
  floating?: boolean;
}

export interface TextLine extends LineBase {
  kind: 'text' | 'note';
  /** On the note that says so: controls are left out because a modal dialog covers them. */
  behindModal?: boolean;
}

export interface ControlLine extends LineBase {
  kind: 'control';
  /** Negative while it is only a ticket, which the worker exchanges for an index if the line is shown. */
  index: number;
  tag: string;
  states: Record<string, string | true>;
  /** A link to the address that is open. */
  leadsHere?: boolean;
  /** Left, top, right and bottom of the part on screen. */
  box?: [number, number, number, number];
}

export interface FrameLine extends LineBase, ChildFrame {
  kind: 'frame';
  src: string;
  /** Where the frame's own viewport begins, and how much it is scaled. */
  origin: { x: number; y: number; scale: number };
  window: ReadingWindow;
}

export type Line = TextLine | ControlLine | FrameLine;

/** What lies beyond one edge of the screen. */
export interface Beyond {
  pixels: number;
  /** Headings, and buttons where those are few, in page order. */
  landmarks: string[];
  unlisted: number;
}

export interface FrameSnapshot {
  /** Differs for each document. */
  documentKey: string;
  url: string;
  lines: Line[];
  viewport: { width: number; height: number };
  above: Beyond;
  below: Beyond;
  /** `empty`: nothing has been loaded into the frame. */
  content: 'ready' | 'loading' | 'empty' | 'pdf';
  /** Some elements have not been checked for listeners yet. */
  unprobed: boolean;
  highestIndex: number;
}

export interface SnapshotRequest {
  /**
   * `step` reads the screen and becomes the view that can go stale; `glance` only reads the screen;
   * `page` reads everything that scrolling would reach.
   */
  scope: 'step' | 'glance' | 'page';
  /** The whole viewport if absent. */
  window?: ReadingWindow;
  /** Keeps only the lines around this text. */
  find?: string;
}
