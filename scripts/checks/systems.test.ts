import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { engines, version } from '../../package.json' with { type: 'json' };
import lock from '../../package-lock.json' with { type: 'json' };

test('Git for Windows checks out line ends that the formatter accepts', () => {
  expect(readFileSync('.gitattributes', 'utf8')).toMatch(/^\* text=auto eol=lf$/m);
});

test('the versions of Node are those that the bundler runs on, and the lock file agrees', () => {
  expect(engines.node).toBe(lock.packages['node_modules/rolldown'].engines.node.replaceAll('.0', ''));
  expect(lock.packages['']).toMatchObject({ engines, version });
});
