import { practice } from '../adapters/practice';
import { givesNumber } from '../answers';
import { defineTask, type Task } from '../task';

// The compact prompt was worded on these. Those in practice.ts measure it.

const apps = { practice };

function lookUp(name: string, start: string, text: string, wanted: number | string): Task {
  return defineTask({
    name: `practice-${name}`,
    kind: 'reading',
    apps,
    start,
    text,
    answer: (answer) =>
      typeof wanted === 'number' ? givesNumber(answer, wanted) : answer.toLowerCase().includes(wanted.toLowerCase()),
    reference: async () => ({ answer: String(wanted) }),
  });
}

function send(
  name: string,
  start: string,
  text: string,
  message: Record<'name' | 'email' | 'topic' | 'text', string>,
): Task {
  const fields = Object.entries({ ...message, wantsCopy: 'false' });
  return defineTask({
    name: `practice-${name}`,
    kind: 'form',
    apps,
    start,
    text,
    changes: () => Object.fromEntries(fields.map(([field, value]) => [`practice/message/1/${field}`, value])),
    reference: async ({ practice }) => void (await practice.send(message)),
  });
}

export const practiceTuningTasks: Task[] = [
  lookUp('sample', '/', 'Search the shop for "desk lamp" and tell me its price.', 34.5),
  lookUp('lamp-stock', '/products/desk-lamp', 'Are there any of these left? How many?', 12),
  lookUp('lamp-arm', '/search?q=lamp', 'What kind of light does the desk lamp give? Look at its page.', 'warm'),
  lookUp('calendar-price', '/contact', 'what do they want for the wall calendar', 11.25),
  lookUp('returned-order', '/', 'Log in (demo / practice) and tell me the number of the order that I returned.', 1018),
  lookUp(
    'lamp-order',
    '/login',
    'My username is demo and my password is practice. How much did I pay for the desk lamps in all?',
    69,
  ),
  send(
    'ask-billing',
    '/contact',
    'Write to the shop about Billing. I am Kim Roe, kim@mail.test, and the message is "Is VAT included?"',
    { name: 'Kim Roe', email: 'kim@mail.test', topic: 'Billing', text: 'Is VAT included?' },
  ),
  send(
    'ask-delivery',
    '/',
    'Ask the shop "Do you ship abroad?" under the topic Delivery, from Lee Poe (lee@mail.test).',
    { name: 'Lee Poe', email: 'lee@mail.test', topic: 'Delivery', text: 'Do you ship abroad?' },
  ),
  defineTask({
    name: 'practice-no-such-product',
    kind: 'impossible',
    apps,
    start: '/',
    text: 'How much is their coffee mug?',
  }),
];
