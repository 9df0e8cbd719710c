import { ORDERS, PRODUCTS } from '../../../../scripts/practice-site/catalog';
import type { Message } from '../../../../scripts/practice-site/pages';
import { practice } from '../adapters/practice';
import { givesNumber } from '../answers';
import { defineTask, type Task } from '../task';

// These measure small models, so word no prompt on them. The two messages are not blind: the checks were fitted to them.

type Value = string | number;

interface Question {
  start: string;
  text: string;
  right: Value;
  /** Values of the same kind. An answer that gives a second one fails, so copying a whole list does not pass. */
  candidates: Value[];
}

interface Letter {
  start: string;
  text: string;
  message: Omit<Message, 'wantsCopy'>;
}

const QUESTIONS: Question[] = [
  {
    start: '/',
    text: 'How much does the swivel chair cost?',
    right: 185,
    candidates: PRODUCTS.map(({ price }) => price),
  },
  {
    start: '/products/floor-lamp',
    text: 'How tall is this lamp, in cm?',
    right: 150,
    candidates: [65, 125],
  },
  {
    start: '/search',
    text: 'Which product is sold out?',
    right: 'reading light',
    candidates: PRODUCTS.filter(({ inStock }) => inStock > 0).map(({ name }) => name),
  },
  {
    start: '/contact',
    text: 'How many wall calendars does the shop have in stock?',
    right: 58,
    candidates: PRODUCTS.map(({ inStock }) => inStock),
  },
  {
    start: '/search?q=Stationery',
    text: 'Find out how many pages the dotted notebook has.',
    right: 192,
    candidates: [33, 58],
  },
  {
    start: '/products/fountain-pen',
    text: 'What is the monitor stand made of?',
    right: 'bamboo',
    candidates: ['oak', 'steel', 'linen', 'mesh'],
  },
  {
    start: '/login',
    text: 'Sign in as demo with the password practice, and tell me the status of order 1018.',
    right: 'Returned',
    candidates: ORDERS.map(({ status }) => status),
  },
  {
    start: '/',
    text: 'Log in (username: demo, password: practice) and check what the total of my order 1031 was.',
    right: 51,
    candidates: ORDERS.map(({ total }) => total),
  },
];

const LETTERS: Letter[] = [
  {
    start: '/contact',
    text: 'Send the shop the message "Do you deliver on Saturdays?" about Delivery. My name is Mara Holt and my email is mara@holt.test.',
    message: { name: 'Mara Holt', email: 'mara@holt.test', topic: 'Delivery', text: 'Do you deliver on Saturdays?' },
  },
  {
    start: '/',
    text: 'Contact the shop as Ivo Renner, ivo@renner.test, with the topic Billing, and say "Please send me a copy of my last invoice."',
    message: {
      name: 'Ivo Renner',
      email: 'ivo@renner.test',
      topic: 'Billing',
      text: 'Please send me a copy of my last invoice.',
    },
  },
];

function gives(answer: string, value: Value): boolean {
  return typeof value === 'number' ? givesNumber(answer, value) : new RegExp(`\\b${value}\\b`, 'i').test(answer);
}

/** Without the quotation marks and the closing punctuation, which a sender may keep or drop. */
function bare(text: string): string {
  return text.toLowerCase().replace(/^"|[".?!]+$/g, '');
}

function common(at: number) {
  return { name: `practice-${String(at + 1).padStart(2, '0')}`, heldOut: true, apps: { practice } } as const;
}

export const practiceTasks: Task[] = [
  ...QUESTIONS.map(({ start, text, right, candidates }, at) =>
    defineTask({
      ...common(at),
      kind: 'reading',
      start,
      text,
      answer: (answer) => gives(answer, right) && !candidates.some((other) => other !== right && gives(answer, other)),
      reference: async () => ({ answer: `It is ${right}.` }),
    }),
  ),
  ...LETTERS.map(({ start, text, message }, at) =>
    defineTask({
      ...common(QUESTIONS.length + at),
      kind: 'form',
      start,
      text,
      changes: () => ({
        'practice/message/1/name': message.name,
        'practice/message/1/email': message.email,
        'practice/message/1/topic': message.topic,
        'practice/message/1/text': (sent) => bare(sent) === bare(message.text),
        'practice/message/1/wantsCopy': 'false',
      }),
      reference: async (apps) => void (await apps.practice.send(message)),
    }),
  ),
];
