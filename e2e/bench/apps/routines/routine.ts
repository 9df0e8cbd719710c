import type { Page } from 'puppeteer';
import type { SetUpStep } from '../../controls/control';
import type { Solver } from '../../solver';
import type { App, Facts, RunningApp } from '../app';
import type { Changes } from '../task';

export const KINDS = [
  'form',
  'sum',
  'added-line',
  'condition',
  'loop',
  'later-page',
  'look-up',
  'refusal',
  'date',
] as const;

export type Language = 'en' | 'de' | 'zh';

/** What varies, as the task words it. The names are the benchmark's own, and Tabhand never sees them. */
export type Values = Record<string, string>;

/** Facts are keyed without the app's name: `issue/12/title`. `before` are those at the start of each run. */
interface Description<Of extends Values> {
  id: string;
  kind: (typeof KINDS)[number];
  /** Of both the task and the app's screens. */
  language: Language;
  /** The path of the page on which every run starts. */
  start: string;
  task(values: Of): string;
  recorded: Of;
  replays: [Of, Of, Of];
  /** No other fact may change. */
  changes?(values: Of, before: Facts): Changes;
  sideEffects?: string[];
  /** What a look-up has to find. */
  finds?(values: Of, before: Facts): string[];
  /** The app's words, if it refuses these values. */
  refusal?(values: Of, before: Facts): string | undefined;
}

/** `type` adds text at the caret. */
type Gesture = SetUpStep | { kind: 'type'; text: string };

/** A scripted model does the task, or a person shows it with mouse and keyboard. */
type Way<Of extends Values> = { solver: Solver } | { shown(values: Of, before: Facts): Gesture[] };

export type Routine<Of extends Values = Values> = Description<Of> & Way<Of>;

export function defineRoutine<Of extends Values>(routine: Routine<Of>): Routine {
  return routine as unknown as Routine;
}

/** Routines that share a running app, so none may change a record that another one uses. */
export interface Suite<Running extends RunningApp = RunningApp> {
  app: App<Running>;
  /** Adds the records that they need. */
  prepare?(app: Running): Promise<unknown>;
  /** Through the app's own setting. The page is signed in. */
  setLanguage(language: Language, app: Running, page: Page): Promise<void>;
  routines: Routine[];
}

export const isTaught = (routine: Routine): boolean => 'shown' in routine;
