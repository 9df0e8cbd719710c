import type { App, Facts, RunningApp } from './app';

const KINDS = ['form', 'editing', 'bulk', 'reading', 'two-apps', 'files', 'impossible'] as const;

/** The exact value, a test that the value must pass, or null for a fact that must be gone. */
export type Expected = string | RegExp | ((value: string) => boolean) | null;

/** By key. `*` stands for one part of a key, such as a new record's id, and then exactly one changed fact must fit. */
export type Changes = Record<string, Expected>;

/** What an agent hands back. */
export interface Report {
  /** Whether it said that the task is done. Absent if it never said either way. */
  claimsSuccess?: boolean;
  answer: string;
  /** The text of the files that it downloaded or saved, by name. */
  files: Record<string, string>;
}

type Apps = Record<string, App>;
type Started<Of extends Apps> = { [Name in keyof Of]: Awaited<ReturnType<Of[Name]['start']>> };

/**
 * Facts reach a task with the app's name in front: `gitea/issue/12/title`. `before` are those of the fresh apps.
 * A run is right if it makes `changes`, passes `answer` and `savedFiles`, and changes no other fact.
 */
export interface Task<Of extends Apps = Apps> {
  /** Starts with the name of its first app. */
  name: string;
  kind: (typeof KINDS)[number];
  /** Tabhand is never tuned on it, and it has no solver. */
  heldOut?: true;
  /** By their names. The run starts in the first, and the browser is signed in to all. */
  apps: Of;
  /** The path of the page on which the run starts. */
  start: string;
  /** As a person would word it. */
  text: string | ((apps: Started<Of>) => string);
  /** Text files that the user attaches, by name. */
  attached?: Record<string, string>;
  changes?(before: Facts): Changes;
  /** Keys, with `*`, that any right way through the app may change too, such as the flag of a mail that was read. */
  sideEffects?: string[];
  answer?(answer: string, before: Facts): boolean;
  savedFiles?(files: Report['files'], before: Facts): boolean;
  /** Does the task through the apps' own APIs or data, to show that the judge passes a right run. */
  reference?(apps: Started<Of>): Promise<Partial<Report> | undefined>;
}

/** Types a task by its own apps, so that `text` and `reference` know their APIs. */
export function defineTask<Of extends Apps>(task: Task<Of>): Task {
  return task as unknown as Task;
}

export type RunningApps = Record<string, RunningApp>;
