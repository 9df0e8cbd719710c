import { withTemporaryFolder } from '../../../scripts/setup/temporary';
import { delay } from '../../../src/time';
import type { App } from '../../harness/app';
import { done, sendJson } from '../../harness/model';
import { ModelRequest } from '../../harness/request';
import { installBrowserUse, runBrowserUse } from '../browser-use';
import { AGENTS } from '../model/agents';
import { launchForPeer } from '../peer-browser';

/** What a scripted model wants next, whichever agent asks. `target` is the text of the element's line. */
export type Move = { click: string } | { type: string; into: string } | 'wait' | 'done';

/** `page` is the part of the request that shows the page; `answered` counts the replies that were delivered. */
type Policy = (page: string, answered: number) => Move;

export interface Call {
  bytes: number;
  arrivedAt: number;
  /** Absent if the agent hung up first. */
  answeredAt?: number;
}

/** Carries a policy out on a page, with a model that takes `thinkMs`, and returns the model's calls. */
export type Contender = (html: string, policy: Policy, thinkMs: number) => Promise<Call[]>;

const TASK = 'Fill in the form.';
const NOTES = { evaluation_previous_goal: 'Fine', memory: '', next_goal: 'Go on' };

/** All three agents write `[index]<tag …>`, with the text on that line or the next. */
function indexOf(page: string, text: string) {
  const found = [...page.slice(0, page.indexOf(text)).matchAll(/\[(\d+)\]</g)].at(-1);
  if (!found || !page.includes(text)) throw new Error(`No element shows "${text}" in:\n${page.slice(0, 2000)}`);
  return Number(found[1]);
}

interface Dialect {
  /** Where the page starts in its message. */
  stateMark: string;
  click: string;
  input: string;
  /** The completion's message for one action. */
  message(action: object): object;
}

const toolCall = (output: object) => ({
  content: null,
  tool_calls: [
    { index: 0, id: 'call', type: 'function', function: { name: 'AgentOutput', arguments: JSON.stringify(output) } },
  ],
});

/** Serves the page and the model from one origin, which an agent inside the page needs. */
function serve(app: App, html: string, policy: Policy, thinkMs: number, dialect: Dialect) {
  const calls: Call[] = [];
  app.sites.route('127.0.0.1/v1/chat/completions', async ({ body }, response) => {
    const call: Call = { bytes: Buffer.byteLength(body), arrivedAt: performance.now() };
    const request = new ModelRequest(body);
    // browser-use sometimes adds a reminder after the message that holds the page.
    const texts = request.body.messages.flatMap(({ content }) =>
      typeof content === 'string' ? content : (content ?? []).map(({ text }) => text ?? ''),
    );
    const state = texts.findLast((text) => text.includes(dialect.stateMark)) ?? '';
    const page = state.slice(state.lastIndexOf(dialect.stateMark));
    const move = policy(page, calls.filter(({ answeredAt }) => answeredAt).length);
    calls.push(call);
    const action =
      move === 'done'
        ? done()
        : move === 'wait'
          ? { wait: { seconds: 1 } }
          : 'click' in move
            ? { [dialect.click]: { index: indexOf(page, move.click) } }
            : { [dialect.input]: { index: indexOf(page, move.into), text: move.type } };
    await delay(thinkMs);
    if (response.destroyed) return;
    const message = { role: 'assistant', ...dialect.message(action) };
    const choice = { index: 0, finish_reason: 'tool_calls' in message ? 'tool_calls' : 'stop' };
    call.answeredAt = performance.now();
    if (!request.body.stream) return sendJson(response, 200, { choices: [{ ...choice, message }] });
    const chunk = JSON.stringify({ choices: [{ ...choice, delta: message }] });
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${chunk}\n\ndata: [DONE]\n\n`);
  });
  return { calls, url: app.sites.route('127.0.0.1/form', html), baseUrl: app.sites.url('127.0.0.1/v1') };
}

/** With its default settings, approvals and highlights included. */
export function tabhand(app: App): Contender {
  return async (html, policy, thinkMs) => {
    const { calls, url, baseUrl } = serve(app, html, policy, thinkMs, {
      stateMark: '# Current state\n',
      click: 'click_element',
      input: 'input_text',
      message: (action) => toolCall({ current_state: NOTES, action: [action] }),
    });
    const page = await app.open(url);
    await app.configure({ baseUrl });
    const { runId } = await app.control('run.start', { task: TASK, tabId: await app.tabIdOf(page) });
    const run = await app.settled(runId);
    await app.reset();
    if (run.status !== 'done') throw new Error(`The run ended ${run.status}: ${run.error ?? run.question}`);
    return calls;
  };
}

export async function pageAgent(app: App): Promise<Contender> {
  const agent = await AGENTS['page-agent']();
  return async (html, policy, thinkMs) => {
    const { calls, url, baseUrl } = serve(app, html, policy, thinkMs, {
      stateMark: '<browser_state>',
      click: 'click_element_by_index',
      input: 'input_text',
      message: (action) => toolCall({ ...NOTES, action }),
    });
    const page = await app.open(url);
    await agent({ page, task: TASK, baseUrl, model: 'scripted', signal: AbortSignal.timeout(180_000) });
    await app.reset();
    return calls;
  };
}

export async function browserUse(app: App): Promise<Contender> {
  await installBrowserUse();
  return async (html, policy, thinkMs) => {
    const { calls, url, baseUrl } = serve(app, html, policy, thinkMs, {
      stateMark: '<browser_state>',
      click: 'click',
      input: 'input',
      message: (action) => ({ content: JSON.stringify({ ...NOTES, action: [action] }) }),
    });
    const browser = await launchForPeer();
    try {
      await (await browser.pages())[0].goto(url);
      const job = { browser, task: TASK, baseUrl, model: 'scripted', attached: [] };
      await withTemporaryFolder((folder) => runBrowserUse({ ...job, folder, signal: AbortSignal.timeout(300_000) }));
    } finally {
      await browser.close();
    }
    return calls;
  };
}
