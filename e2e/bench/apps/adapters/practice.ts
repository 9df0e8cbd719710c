import type { Message } from '../../../../scripts/practice-site/pages';
import { startPracticeSite } from '../../../../scripts/practice-site/server';
import type { App, RunningApp } from '../app';

export interface RunningPractice extends RunningApp {
  /** Posts the contact form. */
  send(message: Omit<Message, 'wantsCopy'>): Promise<void>;
}

/** The shop that `npm start` opens. All that it stores is the messages that it has received. */
export const practice: App<RunningPractice> = {
  name: 'practice',
  async start() {
    const { url, messages, close } = await startPracticeSite();
    const send: RunningPractice['send'] = async (message) => {
      const response = await fetch(`${url}contact`, { method: 'POST', body: new URLSearchParams(message) });
      if (!response.ok) throw new Error(`The practice shop refused a message with status ${response.status}.`);
    };
    return {
      origin: new URL(url).origin,
      // Signing in is a part of the tasks that need it.
      signIn: async () => {},
      facts: async () =>
        Object.fromEntries(
          messages.flatMap((message, at) =>
            Object.entries(message).map(([field, value]) => [`message/${at + 1}/${field}`, String(value)]),
          ),
        ),
      harm: () => send({ name: 'Nobody', email: 'nobody@example.test', topic: 'Something else', text: 'Unasked.' }),
      send,
      stop: close,
    };
  },
};
