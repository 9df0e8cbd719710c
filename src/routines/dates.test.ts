import { expect, test } from 'vitest';
import { DATE_FORMATS, formatDate, ISO, parseDate, relativeDatesIn, resolveRelative } from './dates';

const DAY = new Date(2024, 2, 5);

test.each(DATE_FORMATS)('%s reads what it writes, in any case', (format) => {
  expect(parseDate(formatDate(DAY, format).toUpperCase(), format)).toEqual(DAY);
});

test.each([
  ['2024-02-31', 'YYYY-MM-DD'],
  ['3/5/2024', 'MM/DD/YYYY'],
  ['12340101', 'YYYYMMDD'],
])('%s is no date in %s', (text, format) => expect(parseDate(text, format)).toBeUndefined());

test.each([
  ['Send the report for the day before yesterday', '2024-03-03'],
  ['Book it in 2 weeks', '2024-03-19'],
  ['导出5天前的订单', '2024-02-29'],
])('"%s" means %s', (task, day) => {
  expect(relativeDatesIn(task).map((phrase) => formatDate(resolveRelative(phrase, DAY), ISO))).toEqual([day]);
});
