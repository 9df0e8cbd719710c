import { expect, it } from 'vitest';
import { parseOptions, SAMPLE_TASK } from './options';

const DESKTOP = { DISPLAY: ':0' };

it('runs the sample task only where there is no display', () => {
  expect(parseOptions([], {}, 'linux')).toMatchObject({ headless: true, task: SAMPLE_TASK });
  expect(parseOptions([], DESKTOP, 'linux')).toMatchObject({ headless: false, task: undefined });
  expect(parseOptions([], {}, 'darwin')).toMatchObject({ headless: false, task: undefined });
});

it.each([
  ['example.com/a?b', 'https://example.com/a?b'],
  ['example.com:8443', 'https://example.com:8443/'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['127.0.0.1:3000/x', 'http://127.0.0.1:3000/x'],
  [' HTTP://Example.com ', 'http://example.com/'],
])('takes the address %s as typed', (typed, url) => {
  expect(parseOptions(['--url', typed], DESKTOP, 'linux').url).toBe(url);
});

it.each([
  [['--tsak', 'x'], "Unknown option '--tsak'"],
  [['find a lamp'], 'Write a task as --task'],
  [['--task', ' '], '--task is empty'],
  [['--url', 'file:///page.html'], 'http or https'],
  [['--url', './page.html'], 'http or https'],
  [['--headless', '--url', 'example.com'], 'needs a --task'],
  [['--task', 'x', '--max-steps', '0'], 'whole number'],
  [['--task', 'x', '--approvals', 'no'], 'risky, always or never'],
  [['--approvals', 'never'], 'go with --task'],
])('explains what is wrong with %j', (args, reason) => {
  expect(() => parseOptions(args, DESKTOP, 'linux')).toThrow(reason);
});

it('notices an option that npm kept for itself', () => {
  expect(() => parseOptions([], { npm_config_task: 'x' }, 'linux')).toThrow('npm start -- --task');
});

it('names npm.cmd on Windows, where PowerShell swallows the --', () => {
  expect(() => parseOptions(['Hello'], { npm_config_task: 'true' }, 'win32')).toThrow('npm.cmd start -- --task');
});
