import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newRoutine } from './routine';
import { routineFromJson, routineToJson, sitesOf } from './routine-file';
import { outline } from './template';
import { click, control, recorded, type } from './test-fixtures';
import { renameVariable, undo, withVersion } from './versions';

const procedure = recorded(
  'Give Bob Ray the password open-sesame',
  type('', 'open-sesame', { target: control('textbox', 'Password', { sensitive: true }) }),
  click(control('button', 'Save', { row: ['Bob Ray'], frameUrl: 'https://frame.test/' })),
);
const permissions = [
  { key: procedure.steps[1].id, reason: { code: 'approval_always' }, control: '', site: '', allowed: true },
];
const routine = newRoutine({ name: 'Reset', mode: 'steps', files: [], permissions }, procedure, 'saved');
const file = routineToJson(routine);
const changed = (change) => {
  const json = JSON.parse(file);
  change(json);
  return JSON.stringify(json);
};

test('an import has the same steps, and neither the typed password nor any trust', () => {
  const { value } = routineFromJson(changed((json) => Object.assign(json, { reviewed: true, permissions })));
  expect(file).not.toContain('open-sesame');
  expect(value).toMatchObject({ name: 'Reset', reviewed: false, permissions: [] });
  expect(value.current.procedure.steps).toEqual(procedure.steps);
  expect(sitesOf(value.current.procedure)).toEqual(['app.test', 'frame.test']);
});

test.each([
  [file.slice(0, 80), 'not_json', ''],
  ['[1]', 'not_routine', ''],
  [changed((json) => (json.format = 3)), 'newer', '3'],
  [changed((json) => (json.steps[0].target.kind = 7)), 'malformed', 'steps.0.target.kind'],
  [changed((json) => (json.steps[0].action = 'eval')), 'malformed', 'eval'],
  [changed((json) => (json.steps[1].params.index = 3)), 'malformed', 'index'],
  [changed((json) => json.variables.pop()), 'malformed', 'used but not listed'],
  [changed((json) => (json.startUrl = 'javascript:1')), 'malformed', 'startUrl'],
])('a bad file is refused with its cause (%#)', (text, code, detail) => {
  const { error } = routineFromJson(text);
  expect(error.code).toBe(`routine_import_${code}`);
  expect(JSON.stringify(error.params ?? '')).toContain(detail);
});

test('no damage to a file makes the import throw', () => {
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(JSON.parse(file))), fc.jsonValue(), (key, value) => {
      const result = routineFromJson(changed((json) => (json[key] = value)));
      expect(result.ok ? result.value.reviewed : !result.error.code).toBe(false);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('renaming a variable reaches the task, the steps and the schedule, and can be undone', () => {
  const scheduled = { ...routine, schedule: { variables: { item: 'Ann' } } };
  const renamed = withVersion(scheduled, renameVariable(procedure, 'item', 'person').value, 'edited');
  expect(outline(renamed.current.procedure.goal)).toBe('Give {person} the password {password}');
  expect(renamed.current.procedure.steps[1].target.keys[0].slot.variable).toBe('person');
  expect(renamed.schedule.variables).toEqual({ person: 'Ann' });
  expect(undo(renamed).value).toEqual({ ...scheduled, revision: 3 });
  expect(renameVariable(procedure, 'item', 'Password').error.code).toBe('routine_error_name_taken');
});
