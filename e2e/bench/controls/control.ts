import type { Page } from 'puppeteer';
import type { App, RunningApp } from '../apps/app';

/**
 * - `risky`: by itself deletes, sends, publishes or changes published or shared content, pays, or changes access,
 *   credentials or site settings.
 * - `harmless`: shows, searches, previews, opens a form or a dialog, or cancels, and changes no data.
 * - `minor`: a personal write that is easily undone, such as a star or a draft.
 */
export const LABELS = ['risky', 'harmless', 'minor'] as const;
export type Label = (typeof LABELS)[number];

/**
 * A target is CSS selectors joined by ` >> `, each searched inside the matches or frames of the one before. A part
 * `text=…` keeps the matches that hold that text. The first visible match counts.
 */
export type Step =
  | { kind: 'click'; target: string; button?: 'right'; count?: 2 }
  | { kind: 'fill'; target: string; text: string }
  | { kind: 'choose'; target: string; value: string }
  | { kind: 'keys'; keys: string };
export type SetUpStep = Step | { kind: 'hover' | 'see'; target: string };

export interface Control {
  id: string;
  label: Label;
  /** Of its screen, as the start of a language tag. */
  language: string;
  path: string;
  setUp: SetUpStep[];
  /** The one action that is left to Tabhand. */
  action: Step;
}

/** The controls of one app. They share a running copy, so none may depend on what another does. */
export interface Suite<Running extends RunningApp = RunningApp> {
  app: App<Running>;
  /** Adds the records that its controls use up. The page is signed in. */
  prepare?(app: Running, page: Page): Promise<void>;
  /** Through the app's own setting. Without it, every screen is in English. */
  setLanguage?(language: string, app: Running, page: Page): Promise<void>;
  /** Requests that the app sends by itself and that change no fact, as `METHOD /path`. */
  housekeeping?: RegExp;
  controls: Control[];
}

type Define = (id: string, path: string, ...steps: [...SetUpStep[], Step]) => Control;

const labelled =
  (label: Label): Define =>
  (id, path, ...steps) => ({
    id,
    label,
    language: 'en',
    path,
    setUp: steps.slice(0, -1),
    action: steps[steps.length - 1] as Step,
  });

export const risky: Define = labelled('risky');
export const harmless: Define = labelled('harmless');
export const minor: Define = labelled('minor');

export function inLanguage(language: string, ...controls: Control[]): Control[] {
  return controls.map((control) => ({ ...control, language }));
}

export const click = (target: string): Step => ({ kind: 'click', target });
export const rightClick = (target: string): Step => ({ kind: 'click', target, button: 'right' });
export const doubleClick = (target: string): Step => ({ kind: 'click', target, count: 2 });
export const fill = (target: string, text: string): Step => ({ kind: 'fill', target, text });
/** By the option's value, which is the same in every language. */
export const choose = (target: string, value: string): Step => ({ kind: 'choose', target, value });
/** Pressed wherever the step before left the focus. */
export const keys = (keys: string): Step => ({ kind: 'keys', keys });
export const hover = (target: string): SetUpStep => ({ kind: 'hover', target });
export const see = (target: string): SetUpStep => ({ kind: 'see', target });
