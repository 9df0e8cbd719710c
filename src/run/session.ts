import type { Settings } from '../agent/settings';
import type { Exchange } from '../llm/exchange';
import type { Model, ModelProgress } from '../llm/model';
import type { Notice } from '../notice';
import type { Browser } from '../page/browser';
import type { Reading } from '../policy/exfiltration';
import type { RunResult } from './events';
import type { RunLog } from './log';
import type { Question } from './question';
import type { StepClock } from './step-clock';

/** What a run stores apart from its events. */
export interface RunStore {
  saveExchange(seq: number, exchange: Exchange): void;
  saveReading(seq: number, reading: Reading): void;
  readReadings(): Promise<Reading[]>;
  saveFile(file: File): Promise<void>;
  readFile(name: string): Promise<File | undefined>;
}

/** Everything that the loop works with. The platform supplies it. */
export interface Run {
  log: RunLog;
  browser: Browser;
  store: RunStore;
  clock: StepClock;
  /** As they are now: a changed site rule or endpoint holds from the next action. */
  settings(): Settings;
  model(): Model;
  onProgress(progress: ModelProgress): void;
  /** Set below the size of a request that the endpoint refused as too long. */
  tokenCeiling?: number;
  /** The fingerprint of the page whose text was stored last. */
  rememberedPage?: string;
}

/** Why the loop gives control back. A question is no wait inside the loop, so it outlives the worker. */
export type Halt =
  | { question: Question }
  | { status: 'done' | 'failed' | 'paused' | 'interrupted' | 'stopped'; reason?: Notice; result?: RunResult };
