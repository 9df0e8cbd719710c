import type { Failure, Result } from '../result';
import type { Span } from '../text/words';
import type { ClickOptions, OptionMatch, PageFile, Point } from './browser';
import type { ReadBack } from './edit-check';
import type { Effects } from './effects';
import type { FieldContent } from './field-content';
import type { KeyStroke, SecretPlace } from './keys';
import type { ChildFrame } from './snapshot';
import type { AlteredSecret, SecretText } from './typed-secret';

/** What the pointer is about to do. `reach` only brings the target into view. */
export type Purpose = 'click' | 'hover' | 'drag' | 'drop' | 'reach';

/** An index, or what `seekOption` found last: an option, or the dropdown behind a label. */
export type FrameTarget = number | 'option';

/** A whole click, or its part before or after the button is held. `cancel` releases the button without clicking. */
export type ClickPhase = 'whole' | 'press' | 'release' | 'cancel';

/** Where a pointer meets a target, in the frame's viewport. */
export interface HitPoint {
  point: Point;
  /** The target's smaller side. */
  size: number;
  /** The address of the link that a click would follow. */
  href?: string;
}

/** What lies at a point: a child frame, with the point in its viewport, or an element of this frame. */
type Probe = { child: ChildFrame; point: Point } | { child?: undefined; href?: string };

/** An index, or whatever has the focus. */
export type FieldTarget = number | 'focused';

/** A field that has the focus, and that keys cannot miss. */
export interface FocusedField {
  suggests: boolean;
  hasFrames: boolean;
  isOneLine: boolean;
  /** No part of its text can be selected, as in a date or a number. */
  takesWholeValues: boolean;
}

/** What a slider or spin button announces. */
export interface StepperValue {
  now: string;
  text: string;
  isUpright: boolean;
}

export type TypingPlan =
  /** Focused, with its text selected. */
  | ({ how: 'keys' | 'boxes'; text: string; hasText: boolean } & FocusedField)
  /** Rich text or code, which is read before it is replaced. */
  | ({ how: 'editor' } & FocusedField)
  /** A slider or spin button, which has the focus. */
  | { how: 'stepped' }
  /** A date, time, range or colour, which is set already. */
  | { how: 'set' }
  /** The field appears, or takes the focus, only on a click. */
  | { how: 'click_first' };

export interface ScrollRequest {
  direction: 'up' | 'down';
  /** Left and right instead. */
  sideways?: boolean;
  pixels?: number;
  index?: number;
}

export type Scrolled =
  | { how: 'scrolled'; moved: boolean; remark: string }
  | { how: 'frame'; child: ChildFrame }
  /** Nothing there scrolls natively, but it may answer to the wheel. */
  | { how: 'wheel'; point: Point; pixels: number };

/** What the action has just done to a dropdown: nothing yet, opened it, typed into its search field, or clicked an option. */
export type SeekStage = 'first' | 'opened' | 'searched' | 'next';

export type Dropdown =
  /** It shows no options until it is clicked. */
  | { state: 'closed'; opener: FrameTarget }
  | { state: 'listed'; labels: string[] }
  /** The target `option` is to be clicked. */
  | { state: 'found' }
  /** Nothing is left to click. */
  | { state: 'set' }
  /** The text names these options. */
  | { state: 'several'; texts: string[] }
  | { state: 'missing'; reason: Failure; searchable: boolean };

/** A list is shut, can be closed by a click on the target `option` or by Escape, or must stay open. */
export type Closing = 'shut' | 'click' | 'escape' | 'open';

/** What the page shows of a choice. `undone` are options that were chosen already, and that the click has unchosen. */
export interface ChoiceReading {
  verdict: 'taken' | 'refused' | 'unknown';
  shown?: string;
  undone?: string[];
}

/** What tells whether a frame has settled. */
interface Activity {
  /** Counts the changes of text or elements, as opposed to attributes. */
  contentChanges: number;
  /** A field, a checkbox or the focus has visibly responded to the action. */
  answered: boolean;
  /** How long nothing has changed; 0 if something did during the last rendered frame. */
  quietMs: number;
  timersSet: boolean;
  /** The page has asked for an animation frame since the last report. */
  framesRequested: boolean;
  animating: boolean;
  /** A script is animating something through its inline style. */
  sliding: boolean;
  /** A spinner or "Loading…" is showing. */
  busy: boolean;
}

/** How the input went wrong, if it did. */
interface InputFaults {
  /** A press was about to land on something else, and was intercepted before the page saw it. */
  missed: boolean;
  /** What took the keyboard focus from the field. Nothing was typed into it. */
  focusThief?: string;
  /** The field lost or reordered characters, as one does that cannot keep up. */
  garbled: boolean;
  /** The field does not hold what was typed, however it may have formatted it. */
  refused?: boolean;
}

/** What a frame finds by comparing itself with how it stood. A later report's replace an earlier one's. */
export type Findings = Pick<
  Effects,
  'fields' | 'moreFields' | 'removed' | 'copied' | 'errors' | 'opened' | 'focus' | 'slight' | 'pageStatus'
>;

/**
 * A frame's report on the action so far, with the effects that it can see. `download` is empty if the server will
 * name the file, and `remark` says why a field holds something other than what was typed.
 */
export type Changes = Required<Pick<Effects, 'changed' | 'restructured' | 'toasts'>> &
  Pick<Effects, 'value' | 'download' | 'remark'> &
  Activity &
  InputFaults & { findings: Findings };

/** What the worker asks of one frame in order to act in it. Each method that prepares an action starts watching it. */
export interface FrameActing {
  /** Scrolls the target clear, and checks that it is visible, enabled, still, and what a pointer there would hit. */
  checkTarget(target: FrameTarget, purpose: Purpose): Promise<Result<HitPoint>>;
  /** The same for a point of a child frame, which it translates. */
  checkFrame(frameKey: string, point: Point, purpose: Purpose): Promise<Result<Point>>;
  probe(point: Point): Probe;
  /**
   * Prepares for keys. Names the child frame that has the focus, or says that Tab may be taking it to another frame.
   * With `asJudged`, the next key is refused if the focus has `moved` since the policy looked.
   */
  expectKeys(
    afterTab: boolean,
    asJudged: boolean,
  ): Promise<{ child?: ChildFrame; inTransit?: boolean; moved?: boolean; inSecret?: SecretPlace }>;
  /** With `written`, the text holds a secret, and the field is marked for it. */
  prepareTyping(index: number, text: string, clicked: boolean, written?: string): Promise<Result<TypingPlan>>;
  /** The focused field is about to hold this, after an edit beside its secret. */
  expectSecret(text: SecretText): void;
  /** Whether the next character would reach the field. Moves on from a full code box. */
  keepsFocus(paced: boolean, trusted: boolean): Promise<boolean>;
  /** Focuses a field, and leaves its text and selection as they are. */
  focusField(target: FieldTarget, clicked: boolean): Promise<Result<FocusedField | 'click_first'>>;
  readField(): Promise<Result<FieldContent>>;
  readFieldBack(written: string): ReadBack;
  /** Whether exactly that is selected afterwards. */
  selectInField(span: Span | 'all'): Promise<boolean>;
  /** Whether an emptied editor has kept a heading, a quote or a list. */
  hasLeftoverBlock(): boolean;
  /** Turns that into a plain paragraph. */
  resetBlock(): Promise<void>;
  /** Pastes into the field, with no use of the clipboard. False if it was not taken. */
  paste(text: string, html?: string): Promise<boolean>;
  /** Selects a phrase of the page, focuses the field that holds it, or else lists the frames that may have it. */
  selectPhrase(
    phrase: string,
    index?: number,
  ): Promise<Result<{ selected: string } | FocusedField | { frames: ChildFrame[] }>>;
  readStepper(): Promise<StepperValue | undefined>;
  scrollRegion(request: ScrollRequest): Promise<Result<Scrolled>>;
  /** Where the text now is, or else the frames that may hold it. */
  scrollToText(text: string): Promise<Point | ChildFrame[]>;
  /** Lists a dropdown's options, or looks for `text` among them. Chooses it in a native one. */
  seekOption(index: number, text: string | undefined, stage: SeekStage, match?: OptionMatch): Promise<Result<Dropdown>>;
  /** `clicked` says that a click has failed to close the list. */
  planClosing(clicked: boolean): Promise<Closing>;
  readChoice(): Promise<ChoiceReading>;
  /** Gives the file to the input or drop zone at `index`. False means that a click should open its chooser first. */
  giveFile(index: number, file: PageFile, mayClick: boolean): Result<boolean>;
  /** The content of a blob that is being downloaded, if this frame can read it. */
  takeBlob(url: string): Promise<BlobContent | undefined>;
  /** Watches a document that has just loaded, or the top one while a frame is acted in. */
  watch(loaded: boolean): void;
  /** Reports after the next rendered frame. Undefined in a document that is not being watched. */
  reportChanges(): Promise<Changes | undefined>;
  endAction(): void;
  /** Whether a click, key or drop may have reached this document since `time`. */
  sawInputSince(time: number): boolean;
  /** Starts listening for input and for the user's typing. Called whenever the frame is read. */
  standBy(): void;
  /** Removes every interceptor and observer that acting installed. */
  stopActing(): void;
  /** Returns the address of a link that wants a new tab, which a synthetic click cannot open. */
  syntheticClick(point: Point, options: ClickOptions, phase: ClickPhase): string | undefined;
  syntheticHover(point: Point): void;
  syntheticWheel(point: Point, pixels: number): void;
  syntheticDrag(step: 'press' | 'move' | 'release', point: Point): void;
  syntheticKeys(strokes: KeyStroke[]): void;
  syntheticText(text: string): void;
  /** False if the press that is being held was intercepted. */
  pressLanded(): boolean;
  /** Keeps the release of the button that is held from being a click. */
  dropNextClick(): void;
  goBack(): void;
  /** Loads the document again by GET, however it came. False if it cannot make sure of that, and does nothing. */
  reload(): boolean;
}

export type BlobContent = Omit<PageFile, 'name'> | 'too_large';

/** What a frame tells the worker unasked. `at` is `Date.now()`. */
export type FrameNotice =
  { type: 'typed' | 'print' | 'traversing'; at: number } | { type: 'secrets'; altered: AlteredSecret[] };
