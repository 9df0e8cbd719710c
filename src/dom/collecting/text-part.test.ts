import { expect, test } from 'vitest';
import { partOf, partPatternOf, placePatternOf } from './text-part';

test.each([
  ['Price: $12.50', '12.50', 'Price: $1,200.00', '1,200.00'],
  ['Price: $12.50', '$12.50', 'Price: free', 'free'],
  ['Price: $12.50', '12.50', 'Postage: $3', undefined],
  ['$12.50', '12.50', '-$7.00', '-7.00'],
  ['$12.50', '12.50', '($7.00)', '-7.00'],
  ['($12.50)', '12.50', '($7.00)', '7.00'],
  ['Lamp - $12', '12', 'Desk - $7', '7'],
  ['4.5 stars', '4.5', '12 reviews', undefined],
  ['We paid €40 for it.', '40', 'Tax was €5 and rent €70.', undefined],
  ['3 comments', '3', '1 comment', '1'],
  ['by ada · 0 comments', '0 comments', 'by bo · 12 comments', '12 comments'],
  ['#12 opened by ada', '12', '#7 was closed by bo', '7'],
  ['#12 opened by ada', 'ada', '#7 was closed by Bo Li', 'Bo Li'],
  ['by ada · 2 likes', 'ada', 'by bo', 'bo'],
  ['Ada Li (Oslo)', 'Oslo', 'Bo (New York)', 'New York'],
  ['Ada Li (Oslo)', 'Ada Li', 'Bo (New York)', 'Bo'],
  ['Ada\n1 Main St\nOslo', '1 Main St', 'Bo\n9 High Rd\nRome', '9 High Rd'],
  ['Ada\n1 Main St\nOslo', '1 Main St', 'Bo\nc/o Acme\n9 High Rd\nRome', undefined],
  ['Size: big\nColour: red', 'red', 'Colour: blue\nWood: oak', 'blue'],
  ['价格：12元', '12', '价格：340元', '340'],
])('learns from %j and %j that %j holds %j', (text, example, other, value) => {
  expect(partOf(other, partPatternOf(text, example)?.patterns ?? [])).toBe(value);
});

test('takes no piece of a word or a number for the example', () => {
  expect([partPatternOf('Adam', 'Ada'), partPatternOf('$112', '12'), partPatternOf('12.50', '12')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('goes by place among words that all differ', () => {
  expect(partOf('Bo van Dam', [placePatternOf('Ada Li', 'Li') ?? ''])).toBe('van Dam');
});
