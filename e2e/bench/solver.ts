import { done, type Script } from '../harness/model';
import type { ModelRequest } from '../harness/request';

export type Action = Record<string, unknown>;

/** Each `yield` is one reply of the model, and evaluates to the next request. */
export type Steps<Value = unknown> = Generator<Action | Action[], Value, ModelRequest>;

/** Gets the first request and the task as that request words it, and nothing else. It may return its `done`. */
export type Solver = (page: ModelRequest, task: string) => Steps;

/** By the names of the tasks, which are separated by spaces where one solver does several. */
export type Solvers = Record<string, Solver>;

/** Replays the solver over the requests so far, so that one which was cancelled and sent anew replaces the old one. */
export function scriptOf(solver: Solver): Script {
  const requests: ModelRequest[] = [];
  return (request) => {
    requests[Number(capture(request.state, /^Step (\d+) of/m)[0]) - 1] = request;
    const [first, ...later] = requests;
    const steps = solver(first, capture(first.text, /^# Task\n(.*?)\n\nStarted on/ms)[0]);
    return (later.reduce((_, page) => steps.next(page), steps.next()).value as Action | undefined) ?? done();
  };
}

/** The groups of a pattern that has to match. */
export function capture(text: string, pattern: RegExp): string[] {
  const match = pattern.exec(text);
  if (!match) throw new Error(`${pattern} does not match:\n${text}`);
  return match.slice(1);
}

export function quoted(task: string): string[] {
  return [...task.matchAll(/"(.*?)"/g)].map(([, text]) => text);
}

/** The position that "1st", "2nd" and so on name, from 0. */
export function ordinal(text: string, before = ''): number {
  return Number(capture(text, new RegExp(`(\\d+)(?:st|nd|rd|th) ${before}`))[0]) - 1;
}

export const click = (index: number): Action => ({ click_element: { index } });
export const type = (index: number, text: string): Action => ({ input_text: { index, text } });
export const edit = (index: number, text: string, find?: string): Action => ({ edit_text: { index, text, find } });
export const keys = (keys: string): Action => ({ send_keys: { keys } });
export const submit = (page: ModelRequest): Action => page.click(/<(button|input).*>submit</i);
