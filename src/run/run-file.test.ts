import { marked } from 'marked';
import { expect, test } from 'vitest';
import messages from '../../public/_locales/en/messages.json';
import { fillSlots } from '../notice';
import { actionLine } from './action-line';
import { runToMarkdown } from './run-file';
import { viewOf } from './view';

const t = (key, params) => fillSlots(messages[key].message, params);
const HOSTILE = '<img src=x> ![a](http://x.test/a)';

test('an action reads as what was done, or as what was to be done', () => {
  const action = { name: 'input_text', params: { text: '<secret>pin</secret>' }, target: { index: 1, name: 'PIN' } };
  expect(actionLine({ ...action, outcome: 'ok' }, t)).toBe('Typed “•••• (pin)” into “PIN”');
  expect(actionLine({ ...action, outcome: 'denied' }, t)).toBe('Type “•••• (pin)” into “PIN”');
  const password = { ...action, params: { text: 'hunter2' }, target: { ...action.target, sensitive: true } };
  expect(actionLine({ ...password, outcome: 'ok' }, t)).toBe('Typed “••••” into “PIN”');
  expect(actionLine({ name: 'click_element', params: {} }, t)).toBe('Click an element');
  expect(actionLine({ name: 'constructor', params: {} }, t)).toBe('constructor');
});

test('Markdown keeps the answer’s formatting, and embeds nothing', () => {
  const call = { name: 'find_text', params: { text: HOSTILE } };
  const events = [
    { type: 'started', task: HOSTILE },
    { type: 'step_started', step: 1, page: { id: 1, url: HOSTILE, title: '' } },
    { type: 'decided', thoughts: { nextGoal: `${HOSTILE}\n# Heading` }, actions: [call] },
    { type: 'action_finished', call, outcome: 'failed', code: 'covered', message: '' },
    {
      type: 'status_changed',
      status: 'done',
      result: { text: `**Bold** ${HOSTILE}\n\n\`\`\`\n<b>\n\`\`\``, success: false },
    },
  ].map((event, seq) => ({ ...event, seq, at: 0 }));
  const html = marked.parse(runToMarkdown(viewOf('run', events), t));
  expect(html).not.toContain('<img');
  expect(html.match(/<h1>/g)).toHaveLength(1);
  for (const part of ['<strong>Bold</strong>', '<code>&lt;b&gt;', '(failed) · Something covers', '· Not completed ·'])
    expect(html).toContain(part);
});
