import { fail, ok, type Result } from '../result';
import { truncate } from '../text';
import { coerce } from './coerce';
import type { Completion, ToolCall } from './completion';
import type { CallMode } from './endpoint';
import { isObject, type JsonObject, parseJson } from './json';
import { jsonValuesIn } from './json-in-text';
import type { JsonSchema, RawOutput } from './model';
import { TOOL_NAME, usesTool } from './request-body';
import { actionsOf } from './schema-forms';

export type Reply = Pick<Completion, 'content' | 'finishReason'> & { toolCalls: ToolCall[] };
type Actions = Record<string, JsonSchema>;

/** Why a reply cannot be used. `message` tells the model. `kind` is set where the client adapts its next request. */
export interface ReplyProblem {
  kind?: 'unknown_action' | 'bare_item' | 'crowded_item';
  message: string;
}

const CUT_OFF = 'Your reply was cut off by the output limit, so none of it was done. Send a shorter one.';
const EMPTY = `Your reply was empty. Send ${TOOL_NAME} with at least one action.`;
const PROSE = `Your reply held no ${TOOL_NAME}. Send one with at least one action; to answer the user, use done.`;
const BROKEN =
  'Your reply was not whole, valid JSON, so none of it was done. Send it again, with quotes inside texts escaped.';
const SEVERAL = `Your reply held several different outputs, so none was done. Send one ${TOOL_NAME}.`;
const NO_OBJECT = 'Your reply was not one JSON object.';
const NO_ACTION = 'Your reply had no action. "action" must list at least one; to finish, use done.';
const BARE_ITEM = 'Each item of "action" must be an object: {"<action name>": {<parameters>}}.';
const CROWDED_ITEM = 'An item of "action" held several actions. Give each action an item of its own.';

const STATE_FIELDS = ['evaluation_previous_goal', 'memory', 'next_goal'];

/** Reads `AgentOutput` from a reply. */
export function readReply(reply: Reply, schema: JsonSchema): Result<RawOutput, ReplyProblem> {
  if (wasCutOff(reply)) return fail({ message: CUT_OFF });
  const actions = actionsOf(schema);
  if (reply.toolCalls.length === 0) return fromContent(reply.content, actions);
  const called = fromToolCalls(reply.toolCalls, actions);
  if (called.ok || reply.toolCalls.some((call) => !/^\s*(\{\s*\})?\s*$/.test(call.arguments))) return called;
  const written = fromContent(reply.content, actions);
  return written.ok ? written : called;
}

/** Reads an output's `action` by itself. */
export function readActions(list: unknown, schema: JsonSchema): Result<RawOutput['action'], ReplyProblem> {
  return listIn(list, actionsOf(schema));
}

/** The one JSON object in a reply's text. */
export function readObject(reply: Reply): Result<JsonObject, ReplyProblem> {
  if (wasCutOff(reply)) return fail({ message: CUT_OFF });
  const [only, another] = jsonValuesIn(reply.content) ?? [];
  return isObject(only) && another === undefined ? ok(only) : fail({ message: NO_OBJECT });
}

/** Whether an unusable reply suggests that the endpoint never held the model to the format. */
export function ignoresFormat(reply: Reply, mode: CallMode): boolean {
  if (reply.toolCalls.length > 0 || !reply.content.trim()) return false;
  if (wasCutOff(reply)) return !/\{\s*"|<think>/.test(reply.content);
  return usesTool(mode) ? !reply.content.includes('"current_state"') : !reply.content.includes('{');
}

/** Whether the model had to guess at the actions' names or parameters. The templates of gpt-oss show it only `any[]`. */
export function guessesActions(output: Result<RawOutput, ReplyProblem>, schema: JsonSchema): boolean {
  if (!output.ok) return output.error.kind === 'bare_item' || output.error.kind === 'unknown_action';
  const actions = actionsOf(schema);
  return output.value.action
    .flatMap(Object.entries)
    .some(([name, given]) => actions[name]?.required?.some((field) => !Object.hasOwn(given, field)));
}

function wasCutOff({ finishReason }: Reply): boolean {
  return /^(length|max_tokens|model_length)$/i.test(finishReason ?? '');
}

function fromContent(content: string, actions: Actions): Result<RawOutput, ReplyProblem> {
  if (!content.trim()) return fail({ message: EMPTY });
  const values = jsonValuesIn(content);
  if (!values) return fail({ message: BROKEN });
  // Llama's own way to write a call.
  const name = /^\s*<function=(\w+)/.exec(content)?.[1];
  const outputs = values.map((value) => toOutput(name ? { name, arguments: value } : value, actions));
  return single(
    outputs.filter((output) => output !== undefined),
    actions,
  );
}

function fromToolCalls(calls: ToolCall[], actions: Actions): Result<RawOutput, ReplyProblem> {
  const outputs: JsonObject[] = [];
  for (const call of calls) {
    const values = jsonValuesIn(call.arguments.trim() || '{}');
    if (!values?.length) return fail({ message: BROKEN });
    outputs.push(...values.map((value) => toOutput({ name: call.name, arguments: value }, actions) ?? {}));
  }
  const namedAfterActions = calls.every((call) => Object.hasOwn(actions, bareName(call.name)));
  if (!namedAfterActions || outputs.length > calls.length) return single(outputs, actions);
  return validate({ ...outputs[0], action: outputs.flatMap((output) => output.action) }, actions);
}

function single(outputs: JsonObject[], actions: Actions): Result<RawOutput, ReplyProblem> {
  const [first] = outputs;
  if (!first) return fail({ message: PROSE });
  const differ = outputs.some((output) => JSON.stringify(output) !== JSON.stringify(first));
  return differ ? fail({ message: SEVERAL }) : validate(first, actions);
}

/** Without a namespace before it or a template's tokens after it. */
function bareName(name: string): string {
  return /^\s*(?:\w+\.)?(\w*)/.exec(name)?.[1] ?? '';
}

/** Removes the wrappers that models put around an output. `undefined` if there is no output inside. */
function toOutput(wrapped: unknown, actions: Actions): JsonObject | undefined {
  const value = decoded(wrapped);
  if (Array.isArray(value)) {
    if (value.length === 1) return toOutput(value[0], actions);
    return value.some(isObject) ? { action: value } : undefined;
  }
  if (!isObject(value)) return undefined;
  if ('action' in value || 'actions' in value) return { ...value, action: value.action ?? value.actions };

  const call = asCall(value);
  if (call) {
    const inner = toOutput(call.arguments, actions);
    const isOutput = call.name === TOOL_NAME || (inner?.action && !Object.hasOwn(actions, call.name));
    if (isOutput || !call.name) return inner;
    return inner?.action && 'current_state' in inner ? inner : { action: [{ [call.name]: call.arguments }] };
  }
  const inner = value[TOOL_NAME] ?? value.function;
  if (inner) return toOutput(inner, actions);

  const rest = Object.entries(value).filter(([key]) => key !== 'current_state' && !STATE_FIELDS.includes(key));
  if (rest.some(([key]) => Object.hasOwn(actions, key))) return { ...value, action: [Object.fromEntries(rest)] };
  return rest.length < Object.keys(value).length ? value : undefined;
}

function asCall(value: JsonObject): { name: string; arguments: unknown } | undefined {
  const given = value.arguments ?? value.parameters;
  return typeof value.name === 'string' && given !== undefined
    ? { name: bareName(value.name), arguments: given }
    : undefined;
}

/** Undoes encoding as a JSON string, however many times it was done. */
function decoded(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const values = jsonValuesIn(value);
  return values?.length === 1 ? decoded(values[0]) : value;
}

function validate(output: JsonObject, actions: Actions): Result<RawOutput, ReplyProblem> {
  const action = listIn(output.action, actions);
  return action.ok ? ok({ current_state: stateOf(output), action: action.value }) : action;
}

function listIn(list: unknown, actions: Actions): Result<RawOutput['action'], ReplyProblem> {
  const action: JsonObject[] = [];
  for (const item of [decoded(list)].flat()) {
    const read = toAction(decoded(item), actions);
    if (!read.ok) return read;
    if (read.value) action.push(read.value);
  }
  return action.length > 0 ? ok(action) : fail({ message: NO_ACTION });
}

/** Undefined for an empty item. */
function toAction(item: unknown, actions: Actions): Result<JsonObject | undefined, ReplyProblem> {
  if (item === null || item === undefined) return ok(undefined);
  if (!isObject(item)) return fail({ kind: 'bare_item', message: BARE_ITEM });
  const call = asCall(item);
  const used = call
    ? [[call.name, call.arguments] as const]
    : Object.entries(item).filter(([, value]) => value !== null);
  const unknown = used.find(([name]) => !Object.hasOwn(actions, name));
  if (unknown) {
    return fail({
      kind: 'unknown_action',
      message: `There is no action ${JSON.stringify(truncate(unknown[0], 40))}. Use one of: ${Object.keys(actions).join(', ')}.`,
    });
  }
  const [only, another] = used;
  if (another) return fail({ kind: 'crowded_item', message: CROWDED_ITEM });
  if (!only) return ok(undefined);
  const [name, given] = only;
  const parameters = coerce(given, actions[name] ?? {});
  return isObject(parameters)
    ? ok({ [name]: parameters })
    : fail({ message: `Give ${name} an object with its parameters by name.` });
}

function stateOf(output: JsonObject): RawOutput['current_state'] {
  const given = typeof output.current_state === 'string' ? parseJson(output.current_state) : output.current_state;
  const field = (name: string): string => {
    const value = (isObject(given) ? given[name] : undefined) ?? output[name] ?? '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  };
  return {
    evaluation_previous_goal: field('evaluation_previous_goal'),
    memory: field('memory'),
    next_goal: field('next_goal'),
  };
}
