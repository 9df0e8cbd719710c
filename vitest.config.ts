import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['{src,extension}/**/*.test.ts'], testTimeout: 20_000, isolate: false } },
      // These mock modules and the environment, so each file gets a process of its own.
      { test: { name: 'scripts', include: ['{scripts,e2e/bench}/**/*.test.ts'], testTimeout: 20_000 } },
      {
        test: {
          name: 'e2e',
          include: ['e2e/specs/**/*.test.ts'],
          globalSetup: 'e2e/harness/global-setup.ts',
          sequence: { groupOrder: 1 },
          // One more than two cores, since many tests wait out the product's own time limits.
          maxWorkers: 3,
          isolate: false,
          testTimeout: 60_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 20_000, interval: 60 } },
        },
      },
    ],
  },
});
