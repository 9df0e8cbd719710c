import type { Exchange } from '../llm/exchange';
import type { Model, ModelProgress } from '../llm/model';
import type { Session } from '../run/session';
import type { Settings } from './settings';

/** A session with a model to drive it. */
export interface Agent {
  session: Session;
  /** As they are now: a changed endpoint holds from the next call. */
  settings(): Settings;
  model(): Model;
  onProgress(progress: ModelProgress): void;
  saveExchange(seq: number, exchange: Exchange): void;
  /** Set below the size of a request that the endpoint refused as too long. */
  tokenCeiling?: number;
}
