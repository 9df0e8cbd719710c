import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen } from '../setup/listen';
import { ACCOUNT, PRODUCTS, TOPICS } from './catalog';
import {
  contactView,
  homeView,
  layout,
  loginView,
  type Message,
  missingView,
  ordersView,
  productView,
  receivedView,
  searchView,
  type View,
} from './pages';

export interface PracticeSite {
  /** Ends in a slash. */
  url: string;
  /** What the contact form has received. */
  messages: Message[];
  close(): Promise<void>;
}

/** The same at every start where it is free, so that saved addresses keep working. */
export const PRACTICE_PORT = 4780;

const COOKIE = 'practice_session';

interface Visit {
  route: string;
  query: URLSearchParams;
  form: URLSearchParams;
  signedIn: boolean;
}
type Reply = { view: View; status?: number } | { redirect: string; signedIn?: boolean };

export async function startPracticeSite(preferredPort = 0): Promise<PracticeSite> {
  const style = await readFile(new URL('style.css', import.meta.url));
  const session = `${COOKIE}=${randomUUID()}`;
  const messages: Message[] = [];

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { pathname, searchParams: query } = new URL(request.url ?? '/', 'http://localhost');
    if (pathname === '/style.css') return response.writeHead(200, { 'Content-Type': 'text/css' }).end(style);
    const signedIn = Boolean(request.headers.cookie?.includes(session));
    const form = new URLSearchParams(await text(request));
    const reply = replyTo({ route: `${request.method} ${pathname}`, query, form, signedIn }, messages);
    if ('view' in reply) {
      response.writeHead(reply.status ?? 200, { 'Content-Type': 'text/html; charset=utf-8' });
      return response.end(layout(reply.view, signedIn).markup);
    }
    if (reply.signedIn !== undefined) {
      response.setHeader('Set-Cookie', `${reply.signedIn ? session : `${COOKIE}=`}; Path=/; HttpOnly; SameSite=Lax`);
    }
    return response.writeHead(303, { Location: reply.redirect }).end();
  }

  const server = createServer((request, response) => serve(request, response).catch(() => response.destroy()));
  const { port, close } = await listen(server, preferredPort);
  return { url: `http://localhost:${port}/`, messages, close };
}

function replyTo({ route, query, form, signedIn }: Visit, messages: Message[]): Reply {
  const missing = { view: missingView(), status: 404 };
  switch (route) {
    case 'GET /':
      return { view: homeView() };
    case 'GET /search':
      return { view: searchView(query.get('q')?.trim() ?? '') };
    case 'GET /login':
      return { view: loginView() };
    case 'POST /login':
      return form.get('username') === ACCOUNT.username && form.get('password') === ACCOUNT.password
        ? { redirect: '/orders', signedIn: true }
        : { view: loginView('The username or the password is wrong.'), status: 403 };
    case 'POST /logout':
      return { redirect: '/', signedIn: false };
    case 'GET /orders':
      return signedIn ? { view: ordersView() } : { redirect: '/login' };
    case 'GET /contact':
      return { view: contactView() };
    case 'POST /contact':
      return receive(form, messages);
    case 'GET /contact/received': {
      const number = Number(query.get('number'));
      const message = messages[number - 1];
      return message ? { view: receivedView(message, number) } : missing;
    }
    default: {
      const product = PRODUCTS.find(({ id }) => route === `GET /products/${id}`);
      return product ? { view: productView(product) } : missing;
    }
  }
}

function receive(form: URLSearchParams, messages: Message[]): Reply {
  const field = (name: string): string => form.get(name)?.trim() ?? '';
  const message = {
    name: field('name'),
    email: field('email'),
    topic: field('topic'),
    text: field('text'),
    wantsCopy: form.has('copy'),
  };
  if (!message.name || !message.email.includes('@') || !TOPICS.includes(message.topic) || !message.text) {
    return { view: contactView(message, 'Give a name, an email address, a topic and a message.'), status: 422 };
  }
  messages.push(message);
  return { redirect: `/contact/received?number=${messages.length}` };
}
