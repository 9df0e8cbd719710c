import { expect, test } from 'vitest';
import { checkChromeVersion, isAtLeast, OPENS_PANEL_FROM } from './chrome-version';

test('a browser that is too old is named, with what to do', () => {
  expect(() => checkChromeVersion('Chrome/139.0.7258.66')).toThrow(/140 or later.*139.*CHROME_PATH/);
  for (const product of ['HeadlessChrome/140.0.7339.80', 'Unknown']) checkChromeVersion(product);
  expect(isAtLeast(OPENS_PANEL_FROM, 'Chrome/146.0.1.2')).toBe(false);
});
