import { quote } from '../text';
import { z } from '../zod';
import type { Action, ActionCall } from './action';

const MOST_NAMED = 5;

function namesOf({ params }: Action): string[] {
  return params instanceof z.ZodObject ? Object.keys(params.shape) : [];
}

/** The parameters of a call that its action does not have. */
export function unknownParams(action: Action, { params }: ActionCall): Record<string, unknown> {
  const known = namesOf(action);
  return Object.fromEntries(Object.entries(params).filter(([name]) => !known.includes(name)));
}

/** "toIndex" and "modifier" are spelt like `to_index` and `modifiers`. */
function spellingOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z]|s$/g, '');
}

/** What to tell the model, if the action without its unknown parameters would plainly do something else than was meant. */
export function whyMisread(action: Action, call: ActionCall): string | undefined {
  const unknown = unknownParams(action, call);
  const missing = namesOf(action).filter((name) => !(name in call.params));
  for (const [name, value] of Object.entries(unknown)) {
    const meant = value && action.effect !== 'reads' && missing.find((own) => spellingOf(own) === spellingOf(name));
    const advice = meant ? `Use ${meant}.` : action.misread?.(spellingOf(name), value);
    if (advice)
      return `${action.name} has no parameter ${quote(name, 40)}, and would do something else without it. ${advice}`;
  }
  return undefined;
}

/** The note on a result that names what was ignored. Empty if nothing was. */
export function ignoredNote(action: Action, call: ActionCall): string {
  const names = Object.keys(unknownParams(action, call)).slice(0, MOST_NAMED);
  if (names.length === 0) return '';
  const own = namesOf(action).join(', ') || 'none';
  return `(ignored the unknown parameter ${names.map((name) => quote(name, 40)).join(', ')}; ${action.name} takes ${own}) `;
}
