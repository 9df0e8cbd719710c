import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen } from './server';

// A stand-in endpoint, and the ways in which real ones answer.

export interface SeenRequest {
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: {
    messages: { role: string; content: string | object[] }[];
    tools?: object[];
    tool_choice?: string | object;
    [field: string]: unknown;
  };
}

export type Answer = (response: ServerResponse, request: SeenRequest) => unknown;
/** `count` is the number of earlier requests. */
export type Behaviour = (request: SeenRequest, count: number) => Answer;

export interface StandIn {
  origin: string;
  baseUrl: string;
  requests: SeenRequest[];
  close(): void;
}

export async function startStandIn(behave: Behaviour): Promise<StandIn> {
  const requests: SeenRequest[] = [];
  const server = await listen(async (incoming, response) => {
    const raw = await text(incoming).catch(() => '');
    const request = { path: incoming.url ?? '', headers: incoming.headers, raw, body: JSON.parse(raw || '{}') };
    requests.push(request);
    await behave(request, requests.length - 1)(response, request);
  });
  const origin = `http://127.0.0.1:${server.port}`;
  return { origin, baseUrl: `${origin}/v1`, requests, close: server.close };
}

export function respond(status: number, body: unknown, headers: Record<string, string> = {}): Answer {
  return (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(typeof body === 'string' ? body : JSON.stringify(body));
}

export function refuse(status: number, message: string, fields: object = {}): Answer {
  return respond(status, { error: { message, ...fields } });
}

export const hangUp: Answer = (response) => response.destroy();

/** Sends server-sent events, then closes the stream properly, cuts the connection, or leaves it silent. */
export function stream(events: unknown[], then: 'end' | 'drop' | 'hang' = 'end'): Answer {
  const body = events.map((data) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`).join('');
  return (response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(`: processing\n\n${body}`, () => {
      if (then === 'end') response.end();
      if (then === 'drop') response.destroy();
    });
}

/** Sends `piece` again and again, until the client hangs up. */
export function endless(start: string, piece: string): Answer {
  return (response) => {
    const more = (): unknown => response.destroyed || response.write(piece, () => setImmediate(more));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(start, more);
  };
}

export function eventOf(delta: object): string {
  return `data: ${JSON.stringify({ choices: [{ delta }] })}\n\n`;
}

export interface Generation {
  content?: string;
  reasoning?: string;
  calls?: { name: string; arguments: string }[];
  finishReason?: string;
  /** Fields beside `choices`, such as `usage`. */
  extra?: object;
}

export function chunksOf({
  content = '',
  reasoning = '',
  calls = [],
  finishReason = 'stop',
  extra,
}: Generation): unknown[] {
  const pieces = (whole: string): string[] => whole.match(/.{1,7}/gsu) ?? [];
  const deltas = [
    { role: 'assistant', content: null },
    ...pieces(reasoning).map((piece) => ({ reasoning_content: piece })),
    ...pieces(content).map((piece) => ({ content: piece })),
    ...calls.flatMap((call, index) => [
      { tool_calls: [{ index, id: `call_${index}`, function: { name: call.name, arguments: '' } }] },
      ...pieces(call.arguments).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
  return [
    ...deltas.map((delta) => ({ choices: [{ delta }] })),
    { choices: [{ delta: {}, finish_reason: finishReason }] },
    { choices: [], ...extra },
    '[DONE]',
  ];
}

export function plainJson({ content, reasoning, calls, finishReason = 'stop', extra }: Generation): Answer {
  const message = { content, reasoning_content: reasoning, tool_calls: calls?.map((call) => ({ function: call })) };
  return respond(200, { choices: [{ message, finish_reason: finishReason }], ...extra });
}

/** Streams if the request asks for it. */
export function generate(generation: Generation): Answer {
  return (response, request) =>
    (request.body.stream ? stream(chunksOf(generation)) : plainJson(generation))(response, request);
}

export function callOf(output: unknown, name = 'AgentOutput'): Generation {
  return { calls: [{ name, arguments: typeof output === 'string' ? output : JSON.stringify(output) }] };
}

/** A capable model: it calls the tool if it was given one, and writes JSON if not. */
export function comply(output: unknown, extra?: object): Answer {
  return (response, request) =>
    generate({ ...(request.body.tools ? callOf(output) : { content: JSON.stringify(output) }), extra })(
      response,
      request,
    );
}

export function modeOf({ body }: SeenRequest): string {
  if (body.tool_choice) return typeof body.tool_choice === 'string' ? body.tool_choice : 'named';
  return body.response_format ? 'json_schema' : 'prompt';
}

export function sendsImage({ body }: SeenRequest): boolean {
  return body.messages.some(({ content }) => Array.isArray(content) && content.some((part) => 'image_url' in part));
}
