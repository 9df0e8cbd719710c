import type { Acted, Browser, TargetRef } from '../page/browser';
import type { Effects } from '../page/effects';
import type { ElementInfo } from '../page/element-info';
import type { Operation } from '../page/operation';
import { ok, type Result } from '../result';
import { z } from '../zod';
import { describeEffects } from './describe-effects';

export interface Targets {
  target?: ElementInfo;
  onto?: ElementInfo;
}

/** What an action may use. The gate hands it over only after the action has passed every check. */
export interface ActionContext {
  browser: Browser;
  signal: AbortSignal;
  /** The operation's address or text as the gate cleared it: completed, and with secrets filled in. */
  cleared: string;
  /** The user's reply to `question`. */
  reply: string;
  files: { names: string[]; read(name: string): Promise<File | undefined>; save(file: File): Promise<void> };
  /** Answers `goal` from a long text with the model, starting at a 1-based part. */
  extract(goal: string, document: string, firstPart: number): Promise<Result<string>>;
}

export interface Report {
  /** For the model. Text from a page is quoted, or stands on lines that cannot pass for ours. */
  message: string;
  effects?: Effects;
  /** The message outlasts compaction. */
  keep?: boolean;
}

export interface Action<Params = Record<string, unknown>> {
  name: string;
  description: string;
  params: z.ZodType<Params>;
  /** It does nothing, stores a file of the run, looks at the page, moves about in it, or may change the site. */
  effect: 'none' | 'stores' | 'reads' | 'moves' | 'changes';
  needsVision?: boolean;
  /** The elements to look up first. An index that cannot be found fails the action. */
  refs?(params: NoInfer<Params>): { target?: TargetRef; onto?: TargetRef };
  /** What the safety rules judge. */
  operation?(params: Params, facts: Targets & { browser: Browser; searchUrl: string }): Operation | undefined;
  /** What to ask the user before running. */
  question?(params: Params): string;
  run(params: Params, context: ActionContext): Promise<Result<Report>>;
}

export function defineAction<Params extends Record<string, unknown>>(action: Action<Params>): Action {
  return action;
}

/** Doing it twice is not the same as doing it once. */
export function leavesTrace({ effect }: Action): boolean {
  return effect === 'changes' || effect === 'stores';
}

export function needsPage({ effect }: Action): boolean {
  return effect !== 'none' && effect !== 'stores';
}

export const index = z.number().int().min(0);
export const noParams = z.object({});

/** Lets the model add a request for approval. Nothing that it writes can remove one. */
export const askApproval = { ask_approval: z.boolean().optional() };

export function byIndex(params: { index?: number }): { target?: TargetRef } {
  return { target: params.index };
}

export async function reportEffects(acted: Acted): Promise<Result<Report>> {
  const result = await acted;
  return result.ok ? ok({ message: describeEffects(result.value), effects: result.value }) : result;
}
