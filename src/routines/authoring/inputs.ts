import { quote } from '../../text';
import { findPhrase, hasDigit, overlaps, type Span } from '../../text/words';
import { DATE_FORMATS, formatDate, ISO, parseDate, resolveRelative } from '../dates';
import type { RecordedRun } from '../record/record';
import { withSlots } from '../template';
import { habitsOf, parseValue } from '../typed-values';
import { type Slot, type Template, TODAY, type Variable } from '../variable';
import { type DraftInput, reject } from './draft';
import type { Scope } from './scope';

function dateInput({ name, example, iso }: DraftInput, startedAt: Date): [Variable, string] {
  const relative = resolveRelative(example, startedAt);
  if (relative) {
    const day = formatDate(relative, ISO);
    return [{ name, type: 'date', example: day, date: ISO, relative: example }, day];
  }
  const readings = (['DMY', 'MDY'] as const).map((order) => parseValue(example, { type: 'date', order }));
  const day = iso ?? parseValue(example, { type: 'date' }) ?? reject(`Give the day of ${quote(name, 60)} as "iso".`);
  if (!hasDigit(example)) reject(`${quote(example, 60)} is another day each time. Compute it from {${TODAY}}.`);
  if (readings.some(Boolean) && !readings.includes(day)) reject(`${quote(example, 60)} is not ${day}.`);
  const date = DATE_FORMATS.find((format) => parseDate(example, format)?.getTime() === parseDate(day, ISO)?.getTime());
  // 04/04/2027 does not show how the user writes other dates.
  const isSure = readings[0] !== readings[1] || !date?.includes('/') || date.startsWith('Y');
  return [{ name, type: 'date', example, date: date && isSure ? date : ISO, iso: day }, day];
}

function variableOf(input: DraftInput, startedAt: Date): [Variable, value: string] {
  const { name, type, example } = input;
  if (type === 'date') return dateInput(input, startedAt);
  if (type === 'text') return [{ name, example }, example];
  // Three digits after the only mark are thousands.
  const mark = parseValue(example, { type }) ? habitsOf(example).mark : example.includes(',') ? '.' : ',';
  const value = parseValue(example, { type, mark }) ?? reject(`${quote(example, 60)} is no number.`);
  return [{ name, type, example, mark }, value];
}

/** A whole number shows no decimal mark, so the one that the site's other numbers show is taken. */
function markOfSite({ actions }: RecordedRun): Variable['mark'] {
  const texts = [...new Set(actions.map(({ pageBefore }) => pageBefore))].flatMap(({ texts, controls }) => [
    ...texts,
    ...controls.map(({ value = '' }) => value),
  ]);
  const marks = texts.flatMap((text) => (text.length < 20 && habitsOf(text).mark) || []);
  return marks.length === 0 ? undefined : marks.filter((mark) => mark === ',').length * 2 > marks.length ? ',' : '.';
}

/** Declares the inputs, each of which must stand in the task, and gives the task with places for them. */
export function declareInputs(
  inputs: DraftInput[],
  run: RecordedRun,
  scope: Scope,
): { variables: Variable[]; goal: Template } {
  const { task, startedAt } = run;
  scope.mark = markOfSite(run);
  const places: (Span & { slot: Slot })[] = [];
  for (const { name, example } of inputs.toSorted((a, b) => b.example.length - a.example.length)) {
    const at = task.indexOf(example);
    const words = findPhrase(task, example);
    const found = words.length || at < 0 || !example ? words : [{ start: at, end: at + example.length }];
    if (!found.length)
      reject(`The task does not hold ${quote(example, 100)}. An input's example is the task's own words.`);
    const free = found.filter((span) => !places.some((other) => overlaps(span, other)));
    const isShared = example.length < 3 || inputs.some((other) => other.name !== name && other.example === example);
    places.push(...free.slice(0, isShared ? 1 : undefined).map((span) => ({ ...span, slot: { variable: name } })));
  }
  const variables = inputs.map((input) => {
    const [variable, value] = variableOf(input, startedAt);
    scope.set(input.name, input.type, value);
    scope.inputs.add(input.name);
    scope.mark ??= variable.mark;
    return variable;
  });
  if (!scope.types.has(TODAY)) scope.set(TODAY, 'date', formatDate(startedAt, ISO));
  return { variables, goal: withSlots(task, places) };
}
