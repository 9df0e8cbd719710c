import { afterAll, afterEach, beforeAll } from 'vitest';
import { type App, type AppOptions, startApp } from './app';

export { latch } from './latch';
export { done, sendJson, steps } from './model';

/** Animating Chrome's own window and preloading its address bar take a sixth of a test's processor time. */
const LIGHT_CHROME = ['--animation-duration-scale=0', '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup'];

/** One browser for a spec file, put back as it was after each test. */
export function useApp(options?: AppOptions): App {
  const app = {} as App;
  const start = () => startApp({ ...options, args: [...LIGHT_CHROME, ...(options?.args ?? [])] });
  beforeAll(async () => void Object.defineProperties(app, Object.getOwnPropertyDescriptors(await start())));
  afterEach(() => app.reset());
  afterAll(() => app.close?.());
  return app;
}
