import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import type { Connection } from '../../scripts/start/environment';
import { parseBaseUrl } from '../../src/llm/base-url';
import { Completion } from '../../src/llm/completion';
import { isObject, type JsonObject, parseJson } from '../../src/llm/json';
import { messageOf } from '../../src/result';
import { listen } from '../harness/server';

export interface Upstream {
  /** The whole address of `/chat/completions`. */
  url: string;
  apiKey: string;
  /** Changes every request, of whichever agent. */
  rewrite?(request: JsonObject): JsonObject;
  /** Waits for the reply to a request that the agent gave up, to count its tokens. */
  finishesCancelled?: boolean;
}

/** One request that the endpoint did not refuse. */
export interface Call {
  /** As the agent sent it. */
  request: JsonObject;
  requestBytes: number;
  completion: Completion;
  /** The agent gave up the request before its reply, which is paid for but is not a step. */
  cancelled: boolean;
}

/** One episode's use of the model. */
interface Reading {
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
  refusalsInRow: number;
  mayGoOn: MayGoOn;
  end(): void;
  fail(error: unknown): void;
}

const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*, authorization' };
const FINAL_STATUSES = [401, 402, 403, 404];
/** Fewer than an agent tries before it gives up, so that an outage is never scored as the agent's failure. */
const MOST_REFUSALS = 5;

export function upstreamOf({ baseUrl, apiKey }: Pick<Connection, 'baseUrl' | 'apiKey'>): Upstream {
  const base = parseBaseUrl(baseUrl);
  if (!base.ok) throw new Error('OPENAI_BASE_URL is not a web address.');
  const url = new URL(`${base.value.paths[0]}/chat/completions`, base.value.origin);
  url.search = new URLSearchParams(base.value.query).toString();
  return { url: url.href, apiKey };
}

/** A proxy through which every agent is counted and limited in the same way. */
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
      current = { calls, refusalsInRow: 0, mayGoOn, end, fail };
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
  const sent = await text(incoming).catch(() => '');
  const request = parseJson(sent);
  if (!isObject(request) || response.destroyed) return;
  if (!(await tally.mayGoOn(countSteps(tally.calls)))) return tally.end();

  const hangUp = new AbortController();
  if (!upstream.finishesCancelled) response.once('close', () => hangUp.abort());
  const whole = { ...(upstream.rewrite?.(request) ?? request), stream: undefined, stream_options: undefined };
  const answer = await post(upstream, whole, hangUp.signal).catch((error) => {
    if (!hangUp.signal.aborted) throw new Error(`The endpoint cannot be reached: ${messageOf(error)}`);
  });
  const { status = 200, body = '{}', retryAfter } = answer ?? {};
  if (status === 200) {
    const completion = new Completion();
    completion.add(parseJson(body));
    tally.calls.push({ request, requestBytes: Buffer.byteLength(sent), completion, cancelled: response.destroyed });
    tally.refusalsInRow = 0;
  } else if (FINAL_STATUSES.includes(status) || ++tally.refusalsInRow >= MOST_REFUSALS) {
    throw new Error(`The endpoint answered ${status}: ${body}`);
  }
  const headers = { 'content-type': 'application/json', ...CORS, ...(retryAfter && { 'retry-after': retryAfter }) };
  response.writeHead(status, headers).end(body);
}

export function countSteps(calls: Pick<Call, 'cancelled'>[]): number {
  return calls.filter((call) => !call.cancelled).length;
}

/** Not `fetch`, which gives up after five minutes. */
async function post(
  { url, apiKey }: Upstream,
  body: object,
  signal: AbortSignal,
): Promise<{ status: number; body: string; retryAfter?: string }> {
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  const options = { method: 'POST', headers, agent: false, signal };
  const request = (url.startsWith('https:') ? https : http).request(url, options);
  const [answer] = (await once(request.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
  return { status: answer.statusCode ?? 0, body: await text(answer), retryAfter: answer.headers['retry-after'] };
}
