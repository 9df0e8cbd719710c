/** Why something did not work. Runs store these codes, so none may be renamed. */
export type FailureCode =
  /** The element has left the page. */
  | 'gone'
  /** The element now stands for something else, as a recycled row does. */
  | 'replaced'
  | 'covered'
  | 'disabled'
  | 'hidden'
  | 'moving'
  /** No pointer can hit the element. */
  | 'unreachable'
  /** The action does not apply to this kind of element. */
  | 'wrong_target'
  | 'focus_lost'
  /** Read back, the control does not hold what it was given. */
  | 'not_applied'
  /** The dropdown lacks the option, or has no options at all. */
  | 'no_option'
  | 'empty_list'
  /** The dropdown shows something other than the choice afterwards. */
  | 'not_chosen'
  | 'ambiguous'
  | 'not_found'
  /** The action's name or parameters. */
  | 'invalid'
  /** By the user's site rules, or the rules for secrets and the clipboard. */
  | 'blocked'
  | 'denied'
  | 'dialog_open'
  | 'load_failed'
  /** No script can run in the document. */
  | 'unscriptable'
  /** The document went away during a call, so the call may have run. */
  | 'page_changed'
  | 'timeout'
  /** The browser, the model or the settings do not offer it here. */
  | 'unavailable'
  /** The run was cut off before the action began. */
  | 'interrupted'
  /** The action may or may not have happened. */
  | 'unconfirmed'
  /** A small model's reply types or answers something that neither the task nor the page bears out. */
  | 'unfounded_input'
  | 'unfounded_answer'
  | 'error';

/** What a `blocked` action ran into. */
export const RULES = ['site', 'secret', 'clipboard', 'resend'] as const;
export type Rule = (typeof RULES)[number];

/** Code goes by `code`. `message` is for the model, and names its next move. */
export interface Failure {
  code: FailureCode;
  rule?: Rule;
  message: string;
}

/** An expected failure is a value. One that a user reads is a `Notice`. */
export type Result<Value, Problem = Failure> = { ok: true; value: Value } | { ok: false; error: Problem };

export function ok<Value>(value: Value): { ok: true; value: Value } {
  return { ok: true, value };
}

export function fail<Problem>(error: Problem): { ok: false; error: Problem } {
  return { ok: false, error };
}

export function failure(code: FailureCode, message: string): Result<never> {
  return fail({ code, message });
}

export function blocked(rule: Rule, message: string): Result<never> {
  return fail({ code: 'blocked', rule, message });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The page was asked and gave no answer, so nothing is known of it. */
export function isUnanswered({ code }: Failure): boolean {
  return code === 'timeout' || code === 'page_changed' || code === 'error';
}
