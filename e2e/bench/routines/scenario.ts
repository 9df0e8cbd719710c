import type { Page } from 'puppeteer';
import type { Script } from '../../harness/model';
import type { Scene, Site } from './changes';

export interface Scenario {
  name: string;
  site: Site;
  path: string;
  task: string;
  /** The model of the recorded run. */
  script: Script;
  /** The replay's values, by the recorded value that each replaces. */
  values: Record<string, string>;
  /** What the site holds afterwards, and what it must be. */
  outcome(page: Page, scene: Scene): unknown;
  expected: unknown;
}

export const ENTER = { send_keys: { keys: 'Enter' } };
