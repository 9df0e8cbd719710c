import { afterAll, afterEach, beforeAll } from 'vitest';
import { type App, type AppOptions, startApp } from './app';

export { latch } from './latch';
export { done, sendJson, steps } from './model';

/** One browser for a spec file, put back as it was after each test. */
export function useApp(options?: AppOptions): App {
  const app = {} as App;
  beforeAll(async () => void Object.defineProperties(app, Object.getOwnPropertyDescriptors(await startApp(options))));
  afterEach(() => app.reset());
  afterAll(() => app.close?.());
  return app;
}
