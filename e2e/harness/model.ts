import type { ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { ModelRequest } from './request';
import { listen } from './server';

type ActionJson = Record<string, unknown>;

/** Actions, a whole `AgentOutput`, plain content, or a function that writes the HTTP response itself. */
export type Reply = ActionJson | ActionJson[] | string | ((response: ServerResponse) => unknown);
export type Script = (request: ModelRequest) => Reply | Promise<Reply>;

export function done(text = 'Done.', success = true) {
  return { done: { text, success } };
}

/**
 * Plays one script a step, then `done`. The step is read from the request, so a request that is cancelled or repeated
 * gets the same script again; an answer that was refused as stale is given again.
 */
export function steps(...scripts: (Script | ActionJson | ActionJson[])[]): Script {
  return (request) => {
    const taken = request.history.match(/^Step \d+\b/gm)?.length ?? 0;
    const refused = request.history.match(/^- done → dropped, not run: the page changed after/gm)?.length ?? 0;
    const script = scripts[taken - refused] ?? done();
    return typeof script === 'function' ? script(request) : script;
  };
}

/** An OpenAI-compatible endpoint whose replies come from a script. */
export async function startModel() {
  const model = {
    script: steps(),
    /** Answers the requests that offer no tool, such as those of `extract_content`. */
    extraction: ((request) => request.text) as Script,
    /** Every request for a step, cancelled ones too. */
    requests: [] as ModelRequest[],
    extractions: [] as ModelRequest[],
    /** What scripts threw. */
    errors: [] as unknown[],
  };
  const server = await listen(async (incoming, response) => {
    if (incoming.url?.endsWith('/models')) return sendJson(response, 200, { data: [{ id: 'scripted' }] });
    const raw = await text(incoming).catch(() => '');
    if (!raw) return response.end();
    const request = new ModelRequest(raw);
    const isStep = /^# (Current state$|Page\b)/m.test(request.text);
    (isStep ? model.requests : model.extractions).push(request);
    try {
      respond(request, await (isStep ? model.script : model.extraction)(request), response);
    } catch (error) {
      if (response.destroyed) return;
      model.errors.push(error);
      respond(request, done(`The script failed: ${error}`, false), response);
    }
  });
  return Object.assign(model, server, { url: `http://127.0.0.1:${server.port}/v1` });
}

export function sendJson(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function respond(request: ModelRequest, reply: Reply, response: ServerResponse) {
  if (typeof reply === 'function') return reply(response);
  const message = typeof reply === 'string' ? { content: reply } : { content: null, tool_calls: [toolCall(reply)] };
  const choice = { index: 0, finish_reason: typeof reply === 'string' ? 'stop' : 'tool_calls' };
  if (!request.body.stream)
    return sendJson(response, 200, { choices: [{ ...choice, message: { role: 'assistant', ...message } }] });
  const chunk = JSON.stringify({ choices: [{ ...choice, delta: { role: 'assistant', ...message } }] });
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${chunk}\n\ndata: [DONE]\n\n`);
}

function toolCall(reply: ActionJson | ActionJson[]) {
  const current_state = { evaluation_previous_goal: 'Fine', memory: '', next_goal: 'Go on' };
  const output = 'action' in reply ? reply : { current_state, action: [reply].flat() };
  return {
    index: 0,
    id: 'call',
    type: 'function',
    function: { name: 'AgentOutput', arguments: JSON.stringify(output) },
  };
}
