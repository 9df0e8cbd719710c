/** An expected failure is a value. Its text names the next move, because the model or the user reads it. */
export type Result<Value, Failure = string> = { ok: true; value: Value } | { ok: false; error: Failure };

export function ok<Value>(value: Value): { ok: true; value: Value } {
  return { ok: true, value };
}

export function fail<Failure = string>(error: Failure): { ok: false; error: Failure } {
  return { ok: false, error };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
