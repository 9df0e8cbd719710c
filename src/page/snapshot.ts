import type { Failure } from '../result';
import type { NativeDialog } from './effects';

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
  /** On the note that opens a dialog: its title, which is the page's own text. */
  title?: string;
  /** Its indentation and spacing are part of what it says, as in code. */
  preformatted?: boolean;
  /** The table column that it starts in, where counting the cells before it would not tell. */
  column?: string;
  /** On the note that quotes the selected text. `around` is never shown: it tells whether that is a part of a secret. */
  selection?: { text: string; around: string };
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

/** An `<iframe>`, as its parent document knows it. */
export interface ChildFrame {
  key: string;
  title: string;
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

/** A row of a table, an item of a list, or a card. */
export interface PageRow {
  /** The same for the rows of one list, on each of its pages. */
  list: string;
  /** One entry for each cell or block of text. */
  cells: string[];
  /** The heading over each cell. */
  columns?: string[];
}

/** An alert, a status line, or a text that is marked up as an error. */
export interface PageMessage {
  text: string;
  isError: boolean;
}

/** What the lines are parts of. No step's prompt holds these. */
export interface PageRecords {
  rows: PageRow[];
  messages: PageMessage[];
}

export interface FrameSnapshot {
  records?: PageRecords;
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
  /** Keeps the text of the whole page, which otherwise gives only its controls. */
  withText?: boolean;
}

/** Lines that were cut to a size. */
export interface FittedLines<Kept extends Line = Line> {
  lines: Kept[];
  /** What was on screen but did not fit. */
  leftOut: { controls: number; texts: number; shortened: boolean };
}

export type MapLine = Line & {
  /** A control that the previous step did not show. */
  isNew?: boolean;
  /** Absent in the top document. */
  frameUrl?: string;
};

/** Lines of a tab's frames. */
export interface PageLines extends FittedLines<MapLine> {
  /** The top document's. For a blank or `blob:` page, that of the site which wrote it. */
  url: string;
  records?: PageRecords;
}

/** Text, with the address of the document that it stood in. */
export interface SourcedText {
  url: string;
  text: string;
}

/** The whole page as Markdown, or a PDF's text. */
export interface PageDocument extends SourcedText {
  /** The same text by document: the top one's own, then each frame's. */
  parts: SourcedText[];
}

/** What is on and near the screen, in all frames, in reading order. */
export interface PageMap extends PageLines, Pick<FrameSnapshot, 'above' | 'below' | 'documentKey'> {
  screenHeight: number;
  loading: boolean;
  /** The frames that were read, which may be of other sites. */
  frameUrls: string[];
  /** The page asks for something that only a person can give. */
  blocker?: 'captcha' | 'login';
}

export interface TabInfo {
  /** Chrome's tab id, which the model uses as `page_id`. */
  id: number;
  url: string;
  title: string;
}

/** A run's tabs at one moment. It is as the page gave it: whoever shows or stores a part hides the secrets first. */
export type Snapshot = {
  tabs: TabInfo[];
  current: TabInfo;
  /** An open native dialog, which blocks the page until it is answered. */
  dialog?: NativeDialog;
  /** The lowest index that this run has not used yet. */
  nextIndex: number;
} & ({ map: PageMap; unreadable?: undefined } | { map?: undefined; unreadable: Failure });
