import { foldSeparators } from '../../../../src/text/fold';
import { literal } from '../../reading';
import type { Values } from './routine';

export interface Input {
  name: string;
  example: string;
}

export interface Filled {
  /** By the inputs' names. */
  variables: Values;
  /** The values that differ from the recorded ones, and that no input takes. */
  unplaced: string[];
}

/** The model names the inputs, so each is recognised by its example: a recorded value, or a text that holds some. */
export function fillInputs(inputs: Input[], recorded: Values, values: Values): Filled {
  const keys = Object.keys(recorded).toSorted((one, other) => recorded[other].length - recorded[one].length);
  const placed = new Set<string>();
  const place = (key: string): string => {
    placed.add(key);
    return values[key];
  };
  const keyOf = (text: string) => keys.find((key) => foldSeparators(recorded[key]) === foldSeparators(text));
  const anyValue = new RegExp(
    `(?<![a-z\\d])(?:${keys.map((key) => literal(recorded[key])).join('|')})(?![a-z\\d])`,
    'gi',
  );
  const variables = inputs.map(({ name, example }) => {
    const key = keyOf(example);
    return [name, key ? place(key) : example.replace(anyValue, (part) => place(keyOf(part) as string))];
  });
  return {
    variables: Object.fromEntries(variables),
    unplaced: keys.filter((key) => !placed.has(key) && values[key] !== recorded[key]),
  };
}
