import { expect, test } from 'vitest';
import { fillInputs } from './inputs';

const recorded = { first: 'Ada', last: 'Byron', amount: '5' };
const values = { first: 'Gus', last: 'Lee', amount: '70' };

test('an input takes the value of its example, whatever the case and punctuation', () => {
  const inputs = [
    { name: 'given', example: '“ada”' },
    { name: 'family', example: 'Byron.' },
    { name: 'by', example: '5' },
  ];
  expect(fillInputs(inputs, recorded, values)).toEqual({
    variables: { given: 'Gus', family: 'Lee', by: '70' },
    unplaced: [],
  });
});

test('an example may hold several values, but a part of a number is none', () => {
  const inputs = [
    { name: 'person', example: 'Ada Byron' },
    { name: 'limit', example: '150' },
  ];
  expect(fillInputs(inputs, recorded, values)).toEqual({
    variables: { person: 'Gus Lee', limit: '150' },
    unplaced: ['amount'],
  });
});

test('a date is given in the spelling of its example', () => {
  expect(fillInputs([{ name: 'day', example: '2026-04-03' }], { due: '03.04.2026' }, { due: '11.02.2027' })).toEqual({
    variables: { day: '2027-02-11' },
    unplaced: [],
  });
});
