import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { json, text } from 'node:stream/consumers';
import { Completion } from '../../../src/llm/completion';
import { isObject, type JsonObject, parseJson } from '../../../src/llm/json';
import { listen } from '../../harness/server';
import { withoutTool } from './emulate-tools';
import { isValidReply } from './judge';

export interface Upstream {
  /** The whole address of `/chat/completions`. */
  url: string;
  apiKey: string;
  /** Added to every request of both agents. */
  fields: JsonObject;
  emulatesTools: boolean;
}

/** One reply of the model. */
export interface Call {
  inputTokens: number;
  outputTokens: number;
  valid: boolean;
  /** The agent gave up the request before its reply, which is paid for but is not a step. */
  cancelled: boolean;
  prompt: unknown;
  reply: string;
}

/** One episode's use of the model. */
export interface Reading {
  calls: Call[];
  /** Settles when the agent asks for a reply that it may not have. Rejects if the endpoint fails. */
  exhausted: Promise<void>;
}

type MayGoOn = (steps: number) => Promise<boolean>;

export interface Meter {
  /** The same in every episode, so what an agent learns about the endpoint lasts as it would in real use. */
  baseUrl: string;
  beginEpisode(mayGoOn: MayGoOn): Reading;
  close(): void;
}

interface Tally {
  calls: Call[];
  mayGoOn: MayGoOn;
  end(): void;
  fail(error: unknown): void;
}

const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*, authorization' };

/** A proxy through which both agents are counted and limited in the same way. */
export async function startMeter(upstream: Upstream): Promise<Meter> {
  // Any web page can reach a loopback port, and this one spends the user's key.
  const root = `/${randomUUID()}/v1`;
  let current: Tally | undefined;
  let relaying: Promise<unknown> = Promise.resolve();
  const server = await listen((incoming, response) => {
    const tally = current;
    if (!tally || !incoming.url?.startsWith(root)) response.writeHead(404).end();
    else if (incoming.method === 'OPTIONS') response.writeHead(204, CORS).end();
    else relaying = relaying.then(() => relay(upstream, tally, incoming, response)).catch(tally.fail);
  });

  function beginEpisode(mayGoOn: MayGoOn): Reading {
    const calls: Call[] = [];
    const exhausted = new Promise<void>((end, fail) => {
      current = { calls, mayGoOn, end, fail };
    });
    return { calls, exhausted };
  }
  return { baseUrl: `http://127.0.0.1:${server.port}${root}`, beginEpisode, close: server.close };
}

async function relay(
  upstream: Upstream,
  tally: Tally,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const sent = await json(incoming).catch(() => undefined);
  if (!isObject(sent) || response.destroyed) return;
  if (!(await tally.mayGoOn(countSteps(tally.calls)))) return tally.end();

  const request = { ...(upstream.emulatesTools ? withoutTool(sent) : sent), ...upstream.fields };
  const { status, body } = await post(upstream, { ...request, stream: undefined, stream_options: undefined });
  if (status === 200) tally.calls.push(toCall(sent, body, response.destroyed));
  else if ([401, 402, 403, 404, 429].includes(status)) throw new Error(`The endpoint answered ${status}: ${body}`);
  response.writeHead(status, { 'content-type': 'application/json', ...CORS }).end(body);
}

export function countSteps(calls: Pick<Call, 'cancelled'>[]): number {
  return calls.filter((call) => !call.cancelled).length;
}

/** Not `fetch`, which gives up after five minutes. */
async function post({ url, apiKey }: Upstream, body: object): Promise<{ status: number; body: string }> {
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  const request = (url.startsWith('https:') ? https : http).request(url, { method: 'POST', headers, agent: false });
  const [answer] = (await once(request.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
  return { status: answer.statusCode ?? 0, body: await text(answer) };
}

function toCall(request: JsonObject, body: string, cancelled: boolean): Call {
  const completion = new Completion();
  completion.add(parseJson(body));
  if (!completion.usage) throw new Error(`The endpoint reported no token counts: ${body}`);
  return {
    inputTokens: completion.usage.input,
    outputTokens: completion.usage.output,
    valid: isValidReply(request, completion),
    cancelled,
    prompt: Array.isArray(request.messages) ? request.messages.at(-1) : undefined,
    reply: completion.generated,
  };
}
