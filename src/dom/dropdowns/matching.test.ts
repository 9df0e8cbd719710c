import { expect, test } from 'vitest';
import { matchOption, matchOptions, namesOf } from './matching';

const OPTIONS = ['Female', 'Norway (+47)', 'São Paulo', '10', 'New York', 'New Delhi', '北京市'].map((label, at) => ({
  label,
  value: `v${at}`,
}));

test.each([
  ['norway', 'Norway (+47)'],
  [' sao  paulo ', 'São Paulo'],
  ['v0', 'Female'],
  ['北京', '北京市'],
])('%j chooses %j', (text, label) => expect(matchOption(OPTIONS, text).value.label).toBe(label));

test.each([
  ['Male', 'no option'],
  ['1', 'no option'],
  ['', 'no option'],
  ['New', 'fits several options: "New York", "New Delhi"'],
])('%j is not guessed at', (text, reason) => expect(matchOption(OPTIONS, text).error.message).toContain(reason));

const TOWNS = [
  { label: 'Bangor', group: 'Maine', value: 'b' },
  { label: 'Portland', group: 'Maine', value: 'me' },
  { label: 'Portland', group: 'Oregon', value: 'or' },
  { label: 'Salem', value: 's1' },
  { label: 'Salem', value: 's2' },
];

test('each option has a name that fits it alone', () => {
  const names = namesOf(TOWNS);
  expect(names).toEqual(['Maine > Bangor', 'Maine > Portland', 'Oregon > Portland', 'Salem #1', 'Salem #2']);
  expect(names.map((name) => matchOption(TOWNS, name).value)).toEqual(TOWNS);
});

test.each(['Portland (Oregon)', 'portland, oregon', 'Oregon: Portland', 'Oregon/Portland', 'or'])(
  '%j names one of two',
  (text) => expect(matchOption(TOWNS, text).value.value).toBe('or'),
);

test.each([
  ['Portland', '"Maine > Portland", "Oregon > Portland"'],
  ['salem', '"Salem #1", "Salem #2"'],
])('%j fits twice', (text, names) =>
  expect(matchOption(TOWNS, text).error).toEqual({ code: 'ambiguous', message: expect.stringContaining(names) }),
);

test('an option that is listed twice with one value is one option', () => {
  const countries = ['Popular', 'All'].map((group) => ({ label: 'Chile', group, value: 'cl' }));
  expect(matchOption(countries, 'Chile').value).toBe(countries[0]);
});

test('the first line of an option counts before words of a description', () => {
  const labels = [
    { label: 'invalid Not a bug', title: 'invalid' },
    { label: 'bug Something is broken', title: 'bug' },
  ];
  expect(matchOption(labels, 'bug').value).toBe(labels[1]);
});

test('a list of texts is split unless it names one option', () => {
  const valuesOf = (text) => matchOptions(TOWNS, text).value.map(({ value }) => value);
  expect(valuesOf('Portland, Oregon')).toEqual(['or']);
  expect(valuesOf('Bangor, Oregon > Portland, Bangor,')).toEqual(['b', 'or']);
  expect(matchOptions(TOWNS, 'Bangor, Lima').error.message).toContain('no option "Lima"');
});

test.each([
  ['pro ', 'PRO', 'exact'],
  ['Norway', 'Norway (+47)', 'loose'],
  ['Norway', 'Norway +47', 'loose'],
  ['Norway', '🇳🇴 Norway', 'loose'],
  ['Norway', 'NO – Norway', 'loose'],
  ['Pro', 'Pro: $12 a month', 'loose'],
  ['挪威', '挪威（+47）', 'loose'],
  ['id7', 'Pro', 'loose'],
  ['Pro', 'Pro Plus', 'neither'],
  ['Pro', 'Pro Plus (yearly)', 'neither'],
  ['Pro', 'Pro-Plus', 'neither'],
  ['Pro', 'Pro+', 'neither'],
  ['Pro', 'Team (was Pro)', 'neither'],
  ['1', '1,000', 'neither'],
  ['30', '9:30', 'neither'],
  ['专业', '专业增强版', 'neither'],
])('for a routine, %j names %j: %s', (text, label, strictest) => {
  const fits = (match) => matchOptions([{ label, value: 'id7' }], text, match).ok;
  expect(['exact', 'loose'].find(fits) ?? 'neither').toBe(strictest);
});
