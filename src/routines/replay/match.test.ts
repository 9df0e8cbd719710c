import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exampleValues } from '../inputs';
import { click, control, recorded } from '../test-fixtures';
import { findControl } from './match';

/** Records a click on `target`, and looks for it among other controls. */
function finder(task, target, { duplicates = false } = {}) {
  const page = `[1]<${target.tag}>${target.name}</${target.tag}>\n`.repeat(duplicates ? 2 : 1);
  const { steps, variables } = recorded(task, click(target, { page }));
  const examples = exampleValues({ variables, steps });
  return (controls, value?: string) => {
    const values = value ? { [variables[0].name]: value } : examples;
    const match = findControl(steps[0].target, controls, { values, examples, content: { texts: [], controls: [] } });
    return match.found ? controls.indexOf(match.found) : match.problem;
  };
}

const rows = (...cells: string[][]) => cells.map((row) => control('button', 'Delete', { row: [...row, 'Delete'] }));

test('a row is picked by the value, and by no row that merely resembles it', () => {
  const find = finder('Delete Bob Ray', rows(['Bob Ray', 'Admin'])[0]);
  expect(find(rows(['Ann Leeds', 'Admin'], ['Ann Lee', 'Guest']), 'ann lee')).toBe(1);
  expect(find(rows(['Ann Lee Smith', 'Admin']), 'Ann Lee')).toBe('missing');
  expect(find(rows(['Ann Lee', 'Admin'], ['Ann Lee', 'Guest']), 'Ann Lee')).toBe('ambiguous');
});

test('whatever the order and the other rows, the control found is in the row asked for', () => {
  const find = finder('Delete invoice 1047', rows(['Invoice #1047', '$12.00'])[0]);
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.integer({ min: 1, max: 130 }), { maxLength: 40 }),
      fc.integer({ min: 1, max: 130 }),
      (numbers, wanted) => {
        const found = find(
          rows(...numbers.map((number) => [`Invoice #${number}`, `$${wanted}.00`, `${wanted} days`])),
          String(wanted),
        );
        expect(found).toBe(numbers.includes(wanted) ? numbers.indexOf(wanted) : 'missing');
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test('a row that the task did not name may age, but is not replaced by the one that is left', () => {
  const find = finder('Clean up', rows(['Draft', 'No. 1001', '2 hours ago'])[0]);
  expect(find(rows(['Draft', 'No. 1002', '2 hours ago'], ['Draft', 'No. 1001', '5 days ago']))).toBe(1);
  expect(find(rows(['Draft', 'No. 1002', '2 hours ago']))).toBe('missing');
});

test('duplicates are told apart by heading, frame and dialog, and a lone twin is not taken for the other', () => {
  const under = (heading) => control('button', 'Save', { heading });
  const find = finder('Do it', under('Shipping'), { duplicates: true });
  expect(find([under('Billing'), under('Shipping')])).toBe(1);
  expect(find([under('Billing')])).toBe('missing');
  expect(find([under('Shipping'), control('button', 'Save', { heading: 'Shipping', dialog: 'Offer' })])).toBe(0);
  expect(find([control('button', 'Save', { heading: 'Shipping', framePath: ['Ad'] }), under('Shipping')])).toBe(1);
});

test('ids decide nothing, another site never fits, and a count in a label may change', () => {
  const cart = (name, more = {}) => control('button', name, more);
  const find = finder('Do it', cart('Cart (2)', { attributes: { id: 'a' } }));
  expect(find([cart('Cart (2)', { attributes: { id: 'a' } }), cart('Cart (2)')])).toBe('ambiguous');
  expect(find([cart('Cart (2)', { frameUrl: 'https://other.test/' })])).toBe('missing');
  expect(find([cart('Help'), cart('CART (13)')])).toBe(1);
  expect(finder('Do it', cart('Page 2'))([cart('Page 3')])).toBe('missing');
});

test('a control named only by its class is found after a renaming, unless it is marked as something else', () => {
  const icon = (mark) => control('button', mark, { attributes: { class: mark }, row: ['Milk'] });
  const find = finder('Get rid of Milk', icon('destroy'));
  expect(find([icon('x9f3')])).toBe(0);
  expect(find([icon('edit')])).toBe('missing');
  expect(find([icon('x9f3'), icon('b77')])).toBe('ambiguous');
});

test('the value counts only in its own column, wherever that has moved', () => {
  const find = finder('Delete Bob Ray', rows(['Bob Ray', 'Cy Dunn', 'Sales'])[0]);
  expect(find(rows(['Di Fox', 'Ann Lee', 'Sales'], ['Ann Lee', 'Cy Dunn', 'Legal']), 'Ann Lee')).toBe(1);
  expect(find(rows(['Di Fox', 'Ann Lee', 'Sales']), 'Ann Lee')).toBe('missing');
  expect(find(rows(['Sales', 'Cy Dunn', 'Di Fox'], ['Legal', 'Cy Dunn', 'Ann Lee']), 'Ann Lee')).toBe(1);
});

test('dropdowns with no name are told apart by what they show', () => {
  const [labels, milestone] = ['Labels', 'Milestone'].map((value) => control('combobox', '', { value }));
  expect(finder('Sort it', labels, { duplicates: true })([milestone, labels])).toBe(1);
});

test('a link that is named around a value is no other link of that record, and none of a longer name', () => {
  const link = (name) => control('link', name);
  const find = finder('Bin "Soup"', link('Move “Soup” to the Trash'));
  expect(find([link('“Budget” (Edit)'), link('Move “Budget 2027” to the Trash')], 'Budget')).toBe('missing');
  expect(finder('Open "json"', link('json — Encoder'))([link('csv — Files'), link('csv tools — More')], 'csv')).toBe(0);
});
