import type { QueryReply } from '../data/query/query';
import type { MessageKey, Notice } from '../notice';
import type { Browser, OptionMatch, TargetRef } from '../page/browser';
import type { Effects, NativeDialog } from '../page/effects';
import { type ElementInfo, elementInfoSchema } from '../page/element-info';
import type { Operation } from '../page/operation';
import type { PageDocument, PageRow } from '../page/snapshot';
import { ok, type Result } from '../result';
import { z } from '../zod';
import { describeEffects, pageTextsOf } from './describe-effects';

/** One action as a driver asked for it. Its parameters are checked at the gate. */
export const actionCallSchema = z.object({ name: z.string(), params: z.record(z.string(), z.unknown()) });
export type ActionCall = z.infer<typeof actionCallSchema>;

/** A call with the elements that it works on, as the log stores it. */
export const targetedCallSchema = z.object({
  call: actionCallSchema,
  target: elementInfoSchema.optional(),
  /** Where a drag ends. */
  onto: elementInfoSchema.optional(),
});
export type TargetedCall = z.infer<typeof targetedCallSchema>;

/** Without the form's whole contents, which only an approval card has a use for. */
export function asStored({ call, target, onto }: TargetedCall): TargetedCall {
  const [bare, bareOnto] = [target, onto].map((element) => element && { ...element, submission: undefined });
  return { call, target: bare, onto: bareOnto };
}

/** What the gate makes of a call, and the policy judges. */
export interface ResolvedAction extends TargetedCall {
  action: Action;
  operation?: Operation;
}

/** What an operation depends on besides the call. A stored call may lack it. */
export interface Surroundings {
  dialog?: NativeDialog;
  searchUrl?: string;
}

/** The files of a run: attached, saved and downloaded. */
export interface RunFiles {
  names: string[];
  read(name: string): Promise<File | undefined>;
  /** `sources`: the hosts or addresses that the content came from. Those of an earlier file of that name are kept. */
  save(file: File, sources?: string[]): Promise<void>;
  /** The hosts that these files' content came from. */
  sourcesOf(...names: string[]): string[];
  /** Over the table files. `whole`: give every row, to be saved. */
  query(sql: string, whole: boolean, signal: AbortSignal): Promise<QueryReply>;
  pdfText(file: File, signal: AbortSignal): Promise<Result<string>>;
  /** Hides the user's secrets. */
  redact(text: string): string;
}

/** What an action that is made of other actions gets. The calls that ask the user, or pause, do not return. */
export interface Composer {
  /** Takes one action through the gate, as a driver's own would go. */
  perform(call: ActionCall): Promise<Result<Report>>;
  /** What the handler has noted so far. It starts again with these after a question, a pause or a dead worker. */
  readJournal(): Promise<unknown[]>;
  /** Resolves once the entry is stored, without secrets. */
  note(entry: unknown): Promise<void>;
  /** The result of the action that the user was asked about, which has just been finished. */
  answered?: Result<Report>;
  /** The `learnt` of the recorded action, if a routine replays it. It may come from an imported file. */
  learnt?: string;
  /** The last action that was begun before the break. */
  latest?: { call: ActionCall; at: number };
  /** The user has had the tab since the last entry. */
  wasPaused: boolean;
  showProgress(progress: Notice): void;
  pause(reason: Notice): never;
}

/** What a handler may use. The gate hands it over only after the action has passed every check. */
export interface ActionContext {
  browser: Browser;
  signal: AbortSignal;
  /** The operation's address or text after the policy check: completed, and with secrets filled in. */
  checkedInput: string;
  /** The element that the policy judged. */
  target?: ElementInfo;
  /** The user's reply to `question`. */
  reply: string;
  files: RunFiles;
  /** Set by a routine, which unlike a model does not read what was chosen. */
  optionMatch?: OptionMatch;
  /** Answers `goal` from a long text with the model, starting at a 1-based part. */
  extract(goal: string, document: PageDocument, firstPart: number): Promise<Result<Extraction>>;
  /** Only for an action that is `composite`. */
  composer: Composer;
}

/** A site that a result has text from. */
export const sourceSchema = z.object({
  url: z.string().optional(),
  /** In place of `url`, for the text of files: it may be from any of these. */
  hosts: z.array(z.string()).optional(),
  /** What the result has from there. By default, all of its message. */
  text: z.string().optional(),
  /** A model wrote it from the site's text. */
  composed: z.boolean().optional(),
});
type Source = z.infer<typeof sourceSchema>;

export interface Report {
  /** For the model. Text from a page is quoted, or stands on lines that cannot pass for ours. */
  message: string;
  effects?: Effects;
  /** The page's own words in the message, if it has any. Routines are recorded from them. */
  pageTexts?: string[];
  /** The rows that those words stood in. */
  pageRows?: PageRow[];
  /** For the exfiltration check, the whole message is text of the pages that the action touched, unless this is given. */
  sources?: Source[];
  /** The message outlasts compaction. */
  keep?: boolean;
  /** It may have done only a part of its job, so a routine must not go on as if it had done all. */
  partial?: boolean;
  /** What it has worked out about the page, as JSON. A routine keeps it, and so needs no model for the step. */
  learnt?: string;
}

/** `pageTexts` holds the answer for each part. */
export interface Extraction extends Report {
  /** The line of the message that names the parts that are left. */
  unread?: string;
}

/** Each has two messages in `_locales`: `action_<label>`, and `action_<label>_past` for once it is done. */
type Label = MessageKey extends infer Key ? (Key extends `action_${infer Name}_past` ? Name : never) : never;

/** How a routine holds an action as a step. */
export interface StepForm {
  label:
    | MessageKey
    | ((step: { params: Record<string, unknown>; judged?: boolean; onto?: object; text?: unknown[] }) => MessageKey);
  /** The parameter that may hold variables. A `lookup` says what to read, and reaches no site. */
  text?: {
    param: string;
    is: 'typed' | 'option' | 'address' | 'query' | 'lookup' | 'sql' | 'file';
    optional?: boolean;
  };
  needsTarget?: boolean;
  /** The parameter for the target's index, if that is not `index`. */
  targetParam?: string;
  /** What is written or answered after it may rest on its result. */
  informs?: boolean;
  /** The attached files that a routine must keep for it: the one in `name`, or every table. */
  usesFiles?: 'named' | 'tables';
  /** No recording can stand in for the model. */
  alwaysJudged?: boolean | ((params: Record<string, unknown>) => boolean);
}

export function isAlwaysJudged({ alwaysJudged = false }: StepForm, params: Record<string, unknown>): boolean {
  return typeof alwaysJudged === 'boolean' ? alwaysJudged : alwaysJudged(params);
}

/**
 * What an action takes for granted of the view that it was planned on: its element, the place of the keyboard focus,
 * a point of the screenshot, all the results before it, or nothing.
 */
export type Reliance = 'element' | 'focus' | 'point' | 'results' | 'nothing';

interface Definition<Params> {
  name: string;
  /** For the model. Every request carries it, so there is none where the name or the system prompt says it all. */
  description?: string;
  params: z.ZodType<Params>;
  /** It does nothing, stores a file of the run, looks at the page, moves about in it, or may change the site. */
  effect: 'none' | 'stores' | 'reads' | 'moves' | 'changes';
  /** What a person would do in its place. Code that treats a family of actions alike goes by this. */
  gesture?: 'click' | 'keys' | 'type' | 'select' | 'drag' | 'hover' | 'scroll' | 'load' | 'upload' | 'dialog';
  needsVision?: boolean;
  /** It acts only through `composer`, and goes on from its journal when it was cut off. */
  composite?: boolean;
  /** Whether doing it twice comes to the same as doing it once. A risky action never does. */
  repeatable: boolean | ((target: ElementInfo) => boolean);
  /** Its line in the step log. The parameters are as a driver gave them, and may be invalid. */
  label: Label | ((params: Record<string, unknown>) => Label);
  /** What else a person should know of how it is done. Each message has the slot `{action}` for the line so far. */
  manner?(params: Record<string, unknown>): Notice[];
  /** Absent if it only informs the model, so that a routine leaves it out. */
  step?: StepForm;
  /** The elements to look up first. An index that cannot be found fails the action. */
  refs?(params: NoInfer<Params>): { target?: TargetRef; onto?: TargetRef };
  /** Decides whether it still runs when earlier actions of its list have changed the page. By default, `refs` say. */
  reliesOn?: Reliance;
  /**
   * Advice, if leaving out this unknown parameter would plainly change what is done. The name comes in lower case,
   * without separators or a plural s.
   */
  misread?(name: string, value: unknown): string | undefined;
  /** What the policy judges. */
  operation?(params: Params, given: Omit<TargetedCall, 'call'> & Surroundings): Operation | undefined;
  /** The file whose content it sends to the current site, for the exfiltration check. */
  sendsFile?(params: Params): string;
  /** What to ask the user before running. */
  question?(params: Params): string;
  run(params: Params, context: ActionContext): Promise<Result<Report>>;
}

export interface Action<Params = Record<string, unknown>> extends Definition<Params> {
  call(params: Params): ActionCall;
}

export function defineAction<Params extends Record<string, unknown>>(definition: Definition<Params>): Action<Params> {
  return { ...definition, call: (params) => ({ name: definition.name, params }) };
}

export function isCallOf<Params>(
  action: Action<Params>,
  call: Pick<ActionCall, 'name'> | undefined,
): call is { name: string; params: Params } {
  return call?.name === action.name;
}

/** Whether it can outlast the run, so that it matters if it was cut off midway. */
export function leavesTrace({ effect }: Action): boolean {
  return effect === 'changes' || effect === 'stores';
}

export function mayCauseRequests({ effect }: Action): boolean {
  return effect === 'changes' || effect === 'moves';
}

export function needsPage({ effect }: Action): boolean {
  return effect !== 'none' && effect !== 'stores';
}

export function relianceOf(action: Action, params: ActionCall['params']): Reliance {
  const ref = action.refs?.(params).target;
  if (action.reliesOn || ref === undefined) return action.reliesOn ?? 'nothing';
  return typeof ref === 'number' ? 'element' : ref === 'focused' ? 'focus' : 'point';
}

export const index = z.number().int().min(0);
export const format = z.enum(['markdown']).optional();
export const noParams = z.object({});
export const fileName = z
  .string()
  .trim()
  .max(120)
  .regex(/^[^\\/:*?"<>|\p{C}.][^\\/:*?"<>|\p{C}]*$/u, 'expected a plain file name such as "prices.csv"');

/** Lets the model add a request for approval. Nothing that it writes can remove one. */
export const askApproval = { ask_approval: z.boolean().optional() };

export function byIndex(params: { index?: number }): { target?: TargetRef } {
  return { target: params.index };
}

export async function reportEffects(acted: Promise<Result<Effects>>): Promise<Result<Report>> {
  const result = await acted;
  if (!result.ok) return result;
  const effects = result.value;
  const said = pageTextsOf(effects);
  return ok({ message: describeEffects(effects), effects, pageTexts: said.length > 0 ? said : undefined });
}
