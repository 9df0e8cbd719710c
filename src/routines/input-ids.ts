// A schedule, a table and the panel hold values for a routine's inputs, which may be renamed, added and removed meanwhile.
import type { Variable } from './variable';

type Named = Pick<Variable, 'name' | 'id'>;

/** Until an input is added or removed, each is known by its position. */
export function withIds<Input extends Named>(inputs: Input[]): (Input & { id: string })[] {
  return inputs.map((input, at) => ({ ...input, id: input.id ?? String(at) }));
}

/** What was given for the inputs `from`, under their names in `to`. `lost`: the inputs that `to` lacks. */
export function carryValues<Value>(
  given: Record<string, Value>,
  from: Named[],
  to: Named[],
): { values: Record<string, Value>; lost: string[] } {
  const ids = new Map(withIds(from).map(({ id, name }) => [name, id]));
  const names = new Map(withIds(to).map(({ id, name }) => [id, name]));
  const values: Record<string, Value> = {};
  const lost: string[] = [];
  for (const [name, value] of Object.entries(given)) {
    const id = ids.get(name);
    // A name that never was an input's is left for the run to refuse.
    const now = id === undefined ? name : names.get(id);
    if (now === undefined) lost.push(name);
    else values[now] = value;
  }
  return { values, lost };
}
