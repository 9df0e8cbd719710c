import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { withTemporaryFolder } from '../../../scripts/setup/temporary';
import { done, sendJson, startModel, steps } from '../../harness/model';

const sendMessage = (topic: string) =>
  steps((page) => [
    page.type('Name', 'Kim Roe'),
    page.type('Email', 'kim@mail.test'),
    page.select('Topic', topic),
    page.type('Message', /"(.+)"/.exec(page.text)[1]),
    page.click('Send message'),
  ]);

test('bench:apps judges by the app, scores no outage, and goes on where it stopped', { timeout: 240_000 }, async () => {
  const model = await startModel();
  onTestFinished(model.close);
  await withTemporaryFolder(async (results) => {
    const bench = (...args: string[]) =>
      execa('npm', ['run', '-s', 'bench:apps', '--', '--extension', 'dist', '--results', results, ...args], {
        env: { OPENAI_BASE_URL: model.url, OPENAI_MODEL: 'scripted' },
        reject: false,
        all: true,
      });
    const refuse = (response) => sendJson(response, 402, { error: { message: 'No credit' } });
    model.script = (page) => (page.text.includes('Kim Roe') ? sendMessage('Returns')(page) : refuse);
    const cutOff = await bench('practice-ask-billing', 'practice-lamp-stock');
    expect(cutOff.exitCode, cutOff.all).toBe(2);
    expect(cutOff.stderr).toMatch(/topic is "Returns".*practice-lamp-stock could not be played.*No credit/s);

    model.requests.length = 0;
    model.script = (page) => done(/\d+ in stock/.exec(page.state)[0]);
    const { stdout, exitCode, all } = await bench('practice-ask-billing', 'practice-lamp-stock');
    expect(exitCode, all).toBe(0);
    expect(model.requests).toHaveLength(1);
    expect(stdout).toMatch(/^\| practice-ask-billing \| FALSE SUCCESS \| 2 \| \d+ \| 1 \|/m);
    expect(stdout).toMatch(/^\| practice-lamp-stock \| right \| 1 \|/m);
  });
});
