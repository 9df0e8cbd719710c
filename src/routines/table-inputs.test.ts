import { expect, test } from 'vitest';
import { resolveValues } from './inputs';
import { newRoutine } from './routine';
import { ambiguousCell, checkKept, completeRules, emptyRulesFor, rowInputs } from './table-inputs';
import { click, control, recorded, type } from './test-fixtures';
import type { Variable } from './variable';

const DAY: Variable = { name: 'x', example: '14.03.2026', type: 'date', date: 'DD.MM.YYYY' };
const AMOUNT: Variable = { name: 'x', example: '5', type: 'number' };
const TEXT: Variable = { name: 'x', example: 'recorded' };
const rowsOf = (cells: string[]) => cells.map((x) => ({ x }));

/** The value that each row's run starts with, or why it has none. */
function valuesOf(variable: Variable, cells: string[], rule = {}) {
  const rules = completeRules([variable], rowsOf(cells), { x: rule });
  return rowsOf(cells).map((row) => {
    const { value, error } = rowInputs([variable], rules, row);
    if (error) return error.code;
    return value.kept.length ? 'kept' : resolveValues([variable], value.variables, new Date()).value.x;
  });
}

test.each([
  [DAY, ['3/4/2027', '3/24/2027', 'soon'], {}, ['2027-03-04', '2027-03-24', 'routine_error_not_date']],
  [DAY, ['3/4/2027', '24/3/2027'], {}, ['2027-04-03', '2027-03-24']],
  [DAY, ['3/4/2027'], { order: 'MDY' }, ['2027-03-04']],
  [{ ...DAY, type: undefined }, ['3/4/2027', '3/24/2027'], {}, ['2027-03-04', '2027-03-24']],
  [AMOUNT, ['1.200', '1,234', '7,5'], {}, ['1200', '1.234', '7.5']],
  [{ ...AMOUNT, mark: ',' }, ['1.200', '1.234', '7.5'], {}, ['1.2', '1.234', '7.5']],
  [AMOUNT, ['1.200', '7,5', '7.5'], {}, ['routine_error_not_number', '7.5', '7.5']],
  [TEXT, ['1.200', '3/24/2027', ''], {}, ['1.200', '3/24/2027', '']],
  [TEXT, ['a', ' '], { empty: 'skip' }, ['a', 'routine_row_empty']],
  [TEXT, ['a', ''], { empty: 'example' }, ['a', 'recorded']],
  [AMOUNT, ['1', ''], { empty: 'keep' }, ['1', 'kept']],
])('%j reads the column %j, given %j', (variable, cells, rule, values) => {
  expect(valuesOf(variable, cells, rule)).toEqual(values);
});

test('finds a cell that can be read in two ways', () => {
  expect(ambiguousCell(DAY, rowsOf(['3/3/2027', 'soon', '3/4/2027']))).toBe('3/4/2027');
  expect(ambiguousCell(AMOUNT, rowsOf(['12', '1,5', '']))).toBeUndefined();
});

test('only a value that is merely entered can be left as the site has it', () => {
  const procedure = recorded(
    'Give Bob Ray the city Oslo',
    click(control('link', 'Bob Ray')),
    type('City', 'Oslo'),
    click(control('button', 'Save')),
  );
  const routine = newRoutine({ name: '', mode: 'steps', files: [], permissions: [] }, procedure, 'saved');
  const keeps = procedure.variables.map((each) => [each.example, emptyRulesFor(routine, each).includes('keep')]);
  expect(Object.fromEntries(keeps)).toEqual({ 'Bob Ray': false, Oslo: true });
});

test('a kept input is refused once a step needs its value', () => {
  const procedure = recorded('Set the city Oslo', type('City', 'Oslo'), click(control('button', 'Save')));
  const routineOf = (steps) =>
    newRoutine({ name: '', mode: 'steps', files: [], permissions: [] }, { ...procedure, steps }, 'saved');
  const note = { ...procedure.steps[0], id: 'note', text: ['Moved to ', { variable: 'city' }] };
  expect(checkKept(routineOf(procedure.steps), ['city']).ok).toBe(true);
  expect(checkKept(routineOf([note, ...procedure.steps]), ['city']).error.code).toBe('routine_error_kept_needed');
});
