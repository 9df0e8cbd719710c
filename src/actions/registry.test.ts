import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ACTIONS } from './registry';

const files = readdirSync(import.meta.dirname).filter(
  (name) => name.endsWith('.ts') && !/\.test\.|^(action|registry)\./.test(name),
);

test('every action that is defined is registered', async () => {
  const modules = await Promise.all(files.map((name) => import(/* @vite-ignore */ `${import.meta.dirname}/${name}`)));
  const defined = modules.flatMap(Object.values).filter((value) => value.run);
  expect(new Set(defined)).toEqual(new Set(ACTIONS));
});

test.each(ACTIONS.map(({ name }) => name))('%s is documented', (name) => {
  expect(readFileSync('docs/reference.md', 'utf8')).toContain(`\`${name}\``);
});
