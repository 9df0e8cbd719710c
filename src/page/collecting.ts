// Collecting by example. A pattern is learnt from one page and read on others, so it holds no reference to a node.
import type { Result } from '../result';
import type { ChildFrame } from './snapshot';

export interface ColumnExample {
  name: string;
  example: string;
}

/** What an element is known by in another row or on another page. */
export interface Shape {
  tag: string;
  /** Its classes and naming attributes, sorted. */
  marks: string[];
  /** The start of its text. */
  text: string;
  /** Its children's tags, and the kind of address that it links to. */
  inner: string[];
}

/** The way from an element to one of its children. */
export interface PathStep {
  siblings: Shape[];
  at: number;
  /** The signatures of elements that stand beside this one in some row, and so are other fields. */
  rivals: string[];
  /** Rows differ in which of these siblings they have. */
  varies?: boolean;
  /** The words that name the value: in the sibling before this element, or at its own start. */
  caption?: { text: string; inside: boolean };
  /** For a table's cell. */
  column?: { at: number; name: string };
  /** The value is a list, such as tags, of all the siblings like this one. */
  all?: boolean;
  /** The parent holds nothing but the value. */
  fillsParent?: boolean;
}

/** `plain` is the text without icons' labels and addresses, and `own` also without that of the children in `without`. */
export const VALUE_SOURCES = [
  'plain',
  'text',
  'own',
  'field',
  'address',
  '@aria-label',
  '@alt',
  'tooltip',
  '@datetime',
  '@href',
  '@src',
  'name',
] as const;
export type ValueSource = (typeof VALUE_SOURCES)[number];

export interface FieldPattern {
  path: PathStep[];
  source: ValueSource;
  without?: string[];
  /** If the value is only a part of the text: regular expressions that capture it, the strictest first. */
  part?: { patterns: string[]; labelled: boolean };
}

export interface RowPattern {
  /** The element that holds the rows, and then its ancestors. */
  containers: Shape[];
  /** A row is one child, a run of unlike children, or a fixed number of them. */
  grouping: 'single' | 'run' | number;
  /** The features of each element of the example's row. */
  members: string[][];
  /** Of its first element. */
  tag: string;
  signature: string;
  fields: FieldPattern[];
  link?: FieldPattern;
  /** The headings of the table's columns. */
  headings: string[];
  /** The text of a header that is marked up like a row. */
  header?: string;
  /** Rows hold further rows, as in a tree. */
  nested?: boolean;
  /** The document's host, and whether it is in a frame. */
  place: string;
}

export interface PagePattern {
  fields: FieldPattern[];
  place: string;
}

export interface Learnt<Pattern> {
  pattern: Pattern;
  /** For each column, the whole text that its example was found in. */
  texts: string[];
  /** The columns whose example stands in more than one place. */
  ambiguous: string[];
}

/** The examples that a document does not show. With none, it shows them all, but not in a list. */
export interface Unmatched {
  missing: string[];
}

export interface NextPattern {
  name: string;
  /** If it is a page's number, which goes up with each press. */
  number?: number;
  shape: Shape;
  ancestors: Shape[];
  /** A hash of its content, by which an icon is known. */
  content: string;
  place: string;
}

/** What tells a row from others while a list scrolls or grows. */
export interface RowMark {
  /** A hash of all that the row says. */
  key: string;
  url: string;
  /** From the start of what scrolls. */
  top: number;
  left: number;
}

export interface Values {
  cells: string[];
  /** How many cells are empty because it is unclear which text is theirs. */
  unsure: number;
  /** For each cell that is only a part of a text, that text. A piece of a secret would not be redacted without it. */
  cutFrom?: string[];
}

export interface ListRow extends RowMark, Values {}

export interface ListReading {
  url: string;
  rows: ListRow[];
  /** The rows that were asked after are still there, and `rows` holds only those that follow them. */
  continues: boolean;
  /** The entries among `rows` that look different. */
  skipped: { key: string; text: string }[];
  /** How many separate containers hold the rows. */
  groups: number;
  /** Some rows are still placeholders, or the list says that it is loading. */
  busy: boolean;
  scroll?: {
    /** An element of the list, to scroll by. */
    index: number;
    top: number;
    /** How far to scroll so that the last row stays in view. Zero at the end. */
    step: number;
    /** There is room for rows that are not drawn, as in a virtual list. */
    roomAbove: boolean;
    roomBelow: boolean;
  };
}

export interface StatedTotal {
  count: number;
  text: string;
  /** It is declared, or part of a range such as "1–20 of 104". Otherwise it may count something else. */
  certain: boolean;
}

/** What the page says of the list's extent. */
export interface Extent {
  totals: StatedTotal[];
  /** The name of a control that seems to lead to more rows. */
  more?: string;
  /** The name of a closed group that holds more rows. */
  collapsed?: string;
  /** The number of the page that a pager shows as open. */
  page?: number;
}

/** An undefined answer means that this frame does not hold it. An index is taken from `freeIndex` on. */
export interface FrameCollecting {
  learnRows(columns: ColumnExample[]): Learnt<RowPattern> | Unmatched;
  /** `after`: the last rows that are known already. */
  readRows(pattern: RowPattern, after: RowMark[], freeIndex: number): ListReading | undefined;
  readExtent(pattern: RowPattern): Extent | undefined;
  learnNext(index: number): Result<NextPattern>;
  /** `presses`: how many pages have been turned, by which a numbered control is known. */
  findNext(pattern: NextPattern, presses: number, freeIndex: number): { index: number } | undefined;
  learnFields(columns: ColumnExample[]): Learnt<PagePattern> | Unmatched;
  readFields(pattern: PagePattern): (Values & { url: string }) | undefined;
  childFrames(): ChildFrame[];
}

/** The same for a whole tab. */
export interface ListReader {
  learnRows(columns: ColumnExample[], signal: AbortSignal): Promise<Result<Learnt<RowPattern> | Unmatched>>;
  readRows(pattern: RowPattern, after: RowMark[], signal: AbortSignal): Promise<Result<ListReading | undefined>>;
  readExtent(pattern: RowPattern, signal: AbortSignal): Promise<Result<Extent | undefined>>;
  learnNext(index: number, signal: AbortSignal): Promise<Result<NextPattern>>;
  findNext(pattern: NextPattern, presses: number, signal: AbortSignal): Promise<Result<{ index: number } | undefined>>;
  learnFields(columns: ColumnExample[], signal: AbortSignal): Promise<Result<Learnt<PagePattern> | Unmatched>>;
  readFields(pattern: PagePattern, signal: AbortSignal): Promise<Result<(Values & { url: string }) | undefined>>;
}

/** A row's link vouches for it when its figures have changed. */
export function isSameRow(a: RowMark, b: RowMark): boolean {
  return a.key === b.key || (a.url !== '' && a.url === b.url);
}
