import type { Extraction } from '../actions/action';
import type { Query, QueryReply } from '../data/query/query';
import type { Notice } from '../notice';
import type { Browser } from '../page/browser';
import type { PageContent } from '../page/content';
import type { PageDocument } from '../page/snapshot';
import type { PolicySettings } from '../policy/policy';
import type { Secret } from '../policy/secrets';
import type { Result } from '../result';
import type { Question, RunResult } from './events';
import type { RunLog } from './log';
import type { RequestGuard } from './request-guard';
import type { ShownText } from './shown-text';
import type { StepClock } from './step-clock';

interface RunSettings extends PolicySettings {
  maxSteps: number;
  maxActionsPerStep: number;
  maxFailures: number;
  tokenCap: number;
  vision: 'off' | 'auto' | 'always';
  searchUrl: string;
}

/** What a run read at one event. Routines are recorded from these. */
export interface RunReading {
  seq: number;
  content: PageContent;
}

/** What a run stores apart from its events. */
export interface RunStore {
  saveReading(reading: RunReading): void;
  shownText(): Promise<ShownText>;
  saveFile(file: File): Promise<void>;
  readFile(name: string): Promise<File | undefined>;
  /** Deletes the files whose names start so. */
  deleteFiles(prefix: string): Promise<void>;
}

/** Work on files that is too heavy for the run's own thread. It ends when the signal aborts. */
export interface FileEngines {
  query(query: Query, secrets: Secret[], signal: AbortSignal): Promise<QueryReply>;
  pdfText(file: File, signal: AbortSignal): Promise<Result<{ text: string }>>;
}

/** What the platform supplies for a run. */
export interface Run {
  log: RunLog;
  browser: Browser;
  /** The filter that `browser` was given. */
  requests: RequestGuard;
  store: RunStore;
  engines: FileEngines;
  clock: StepClock;
  /** As they are now: a changed site rule holds from the next action. */
  settings(): RunSettings;
}

/** What only a model can do for an action. Without one, those actions fail and the rest work. */
export interface ModelServices {
  extract(goal: string, document: PageDocument, firstPart: number, signal: AbortSignal): Promise<Result<Extraction>>;
  acceptsImages(): Promise<boolean>;
}

/** Why the loop gives control back. A question is no wait inside the loop, so it outlives the worker. */
export type Halt =
  | { question: Question }
  | { status: 'done' | 'failed' | 'paused' | 'interrupted' | 'stopped'; reason?: Notice; result?: RunResult };

/** Chooses a run's actions: the model, a routine, or an MCP client. */
export interface Driver {
  /** Observes, and records a `decided` event or why there is none. Actions after the first `lastAction` are left out. */
  decide(signal: AbortSignal, lastAction?: string): Promise<Halt | undefined>;
  /** Called after each step, before the limits are checked. It may record notes for the user. */
  review(): void;
  /** Why no further action of the open step is to begin. */
  whyStop?(): string | undefined;
  services?: ModelServices;
}
