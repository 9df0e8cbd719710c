import { fold } from '../../text/fold';
import { findPhrase, overlaps, type Span, wordsOf } from '../../text/words';
import { exampleValues } from '../inputs';
import { placesIn, spellingsOf, withSlots } from '../template';
import type { Template, Variable } from '../variable';
import type { TakenAction } from './taken-actions';

import { TaskReader, type Use } from './task-reader';

export interface FoundVariables {
  variables: Variable[];
  goal: Template;
  /** The variable that an action entered, by its `seq`. Two variables may have the same value. */
  entered: Map<number, string>;
}

export function nameFor(label: string, taken: Pick<Variable, 'name'>[]): string {
  const words = fold(label.replace(/\(.*?\)/g, '')).match(/[\p{L}\p{N}]+/gu) ?? [];
  const base = words.slice(0, 4).join('_').slice(0, 40) || 'value';
  for (let count = 1; ; count++) {
    const name = count === 1 ? base : `${base}_${count}`;
    if (!taken.some((variable) => variable.name === name)) return name;
  }
}

/** Finds the values that came from the task, wherever the actions used them, and names each after its field. */
export function findVariables(task: string, actions: TakenAction[], startedAt: Date): FoundVariables {
  const reader = new TaskReader(task, startedAt);
  const found = actions.flatMap((action) => reader.usesOf(action));
  // A field's label is the best name, and a value that was entered whole needs no variables for its parts.
  const entries = found.filter((use) => use.entered);
  const others = found.filter(
    (use) =>
      !use.entered &&
      findPhrase(task, use.phrase).some(
        (span) =>
          !entries.some((entry) =>
            findPhrase(task, entry.phrase).some((outer) => outer.start <= span.start && span.end <= outer.end),
          ),
      ),
  );
  const uses = [...entries, ...others];
  const longer = (use: Use): Span[] =>
    uses.filter(({ phrase }) => phrase.length > use.phrase.length).flatMap(({ phrase }) => findPhrase(task, phrase));

  const claims: (Span & { variable: Variable; use: Use })[] = [];
  const variables: Variable[] = [];
  const entered = new Map<number, string>();
  for (const use of uses) {
    const { action, label, phrase, entered: isEntry, ...fields } = use;
    const alike = claims.filter((claim) => fold(claim.use.phrase) === fold(phrase));
    const taken = [...claims, ...longer(use)];
    const free = findPhrase(task, phrase).find((span) => !taken.some((other) => overlaps(span, other)));
    // "2 adults and 2 children" has two values, while an address that is typed twice is one.
    const isAnother =
      isEntry && free && wordsOf(phrase).join('').length < 8 && alike.every((claim) => claim.use.label !== label);
    let variable = (alike.find((claim) => claim.use.label === label) ?? alike[0])?.variable;
    if (!variable || isAnother) {
      variable = { name: nameFor(label, variables), ...fields };
      variables.push(variable);
      claims.push({ ...(free ?? { start: 0, end: 0 }), variable, use });
    }
    if (isEntry) entered.set(action.seq, variable.name);
  }

  const claimed = claims
    .filter(({ end }) => end > 0)
    .map(({ start, end, variable }) => ({ start, end, slot: { variable: variable.name } }));
  const repeats = spellingsOf(variables, exampleValues({ variables, steps: [] })).filter(({ text }) => text.length > 2);
  return { variables, entered, goal: withSlots(task, [...claimed, ...placesIn(task, repeats)]) };
}
