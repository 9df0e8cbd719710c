import type { Page } from 'puppeteer';

/**
 * All that an app stores and that a person would care about, one value a key: `issue/12/title`. Times, tokens and
 * caches are left out, so two fresh starts give equal facts.
 */
export type Facts = Record<string, string>;

export interface RunningApp {
  /** With a host of its own, such as `http://gitea.localhost:41234`, so that two apps are two sites. */
  origin: string;
  /** Leaves the browser signed in, as its user would be. */
  signIn(page: Page): Promise<void>;
  /** Read from the app's API, database or files, and never from a page. */
  facts(): Promise<Facts>;
  /** Damages a record that no task is about, to test the judges. */
  harm(): Promise<void>;
  stop(): Promise<void>;
}

export interface App<Running extends RunningApp = RunningApp> {
  /** Lower case, and the same in every language. */
  name: string;
  /** The language of its screens, if not English. */
  language?: string;
  /**
   * Installs and seeds the app in the cache if need be, and starts a copy in the empty `folder`. Every task gets its
   * own copy, which is how an app is reset.
   */
  start(folder: string): Promise<Running>;
}
