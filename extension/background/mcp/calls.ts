import type { Send } from '../../../src/mcp/join';
import { type ToExtension, type ToolResult, textResult } from '../../../src/mcp/link';
import { refuseCall } from '../../../src/mcp/reply';
import { isToolName, type ToolArguments, type ToolName, toolArguments } from '../../../src/mcp/tools';
import { quote } from '../../../src/text';
import { describeIssues } from '../../../src/zod';
import { word } from '../../messaging/i18n';
import { noticeOf } from '../refusal';
import { onRunChanged } from '../runs/hosted-run';
import type { Client } from './client';
import { type Call, type CallEnd, toolHandlers } from './tool-handlers';

/** Most clients give up on a call after a minute, unless they have asked for progress. */
const PATIENCE_MS = 50_000;
const PROGRESS_MS = 5000;

type Message<Type> = Extract<ToExtension, { type: Type }>;

/** The calls of one link that have no result yet. */
export class Calls {
  private readonly open = new Map<number, AbortController>();

  constructor(
    private readonly client: Client,
    private readonly send: Send,
  ) {}

  async answer({ id, tool, args, wantsProgress }: Message<'call'>): Promise<void> {
    const call = new AbortController();
    this.open.set(id, call);
    const stopTimers = wantsProgress ? this.reportProgress(id) : limitWait(call);
    const result = await this.client
      .attend(() => dispatch(tool, args, { client: this.client, signal: call.signal }))
      .catch((error) => textResult(word(noticeOf(error)), true));
    stopTimers();
    this.open.delete(id);
    this.send({ type: 'result', id, result });
  }

  cancel({ id, timedOut }: Message<'cancel'>): void {
    this.open.get(id)?.abort((timedOut ? 'timed_out' : 'cancelled') satisfies CallEnd);
  }

  dropAll(): void {
    for (const call of this.open.values()) call.abort('timed_out' satisfies CallEnd);
  }

  /** With each change, and now and then without one, which keeps a client from timing out. */
  private reportProgress(id: number): () => void {
    let last = '';
    const report = (): void => this.send({ type: 'progress', id, message: last });
    const timer = setInterval(report, PROGRESS_MS);
    const stopListening = onRunChanged(() => {
      const { doing = last } = this.client.activity();
      if (doing === last) return;
      last = doing;
      report();
    });
    return () => {
      clearInterval(timer);
      stopListening();
    };
  }
}

function limitWait(call: AbortController): () => void {
  const timer = setTimeout(() => call.abort('answer_now' satisfies CallEnd), PATIENCE_MS);
  return () => clearTimeout(timer);
}

async function dispatch(tool: string, args: unknown, call: Call): Promise<ToolResult> {
  if (!isToolName(tool))
    return textResult(
      `There is no tool ${quote(tool, 60)}. Use one of: ${Object.keys(toolArguments).join(', ')}.`,
      true,
    );
  const parsed = toolArguments[tool].safeParse(args);
  return parsed.success ? handle(tool, parsed.data, call) : refuseCall(`${describeIssues(parsed.error)}.`);
}

function handle<Name extends ToolName>(tool: Name, args: ToolArguments<Name>, call: Call): Promise<ToolResult> {
  return toolHandlers[tool](args, call);
}
