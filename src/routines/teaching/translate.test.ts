import { expect, test } from 'vitest';
import { settingsSchema } from '../../agent/settings';
import { withScrolledPast } from './scrolled-pages';
import { translate } from './translate';

const control = (index: number, more = {}) => ({
  index,
  name: '',
  attributes: {},
  frameUrl: 'https://app.test/',
  ...more,
});
const FIELD = control(1, { editable: true, attributes: { type: 'password' } });
const CLICK = { kind: 'click', button: 'left', count: 1, modifiers: [] };
const CHANGED = { mutated: true, effects: { changed: true } };

const move = (what, target?, more = {}) => ({
  what,
  target,
  tabId: 1,
  pages: [],
  effects: { changed: false },
  ...more,
});
const password = (before: string, after: string) =>
  move(
    { kind: 'type', before: { text: before }, after: { text: after }, replaced: false, multiline: false, secret: true },
    FIELD,
  );

function lessonOf(moves, settings = {}) {
  const lesson = translate({ tabId: 1, moves, pages: [] }, settingsSchema.parse(settings));
  return { ...lesson, calls: lesson.steps.map(({ call }) => [call.name, call.params]) };
}

test('a password that was typed in two goes is one secret', () => {
  const { calls, passwords } = lessonOf([
    password('', 'open'),
    move(CLICK, control(2), CHANGED),
    password('open', 'open sesame'),
  ]);
  expect(passwords.secrets).toEqual([{ name: 'app.test-password', value: 'open sesame', sites: ['app.test'] }]);
  expect(calls.at(-1)).toEqual(['input_text', { index: 1, text: '<secret>app.test-password</secret>' }]);
});

test('an equal secret is used again, and another keeps its name', () => {
  const secrets = [
    { name: 'app.test-password', value: 'an older one', sites: ['app.test'] },
    { name: 'work', value: 'open sesame', sites: ['mail.test'] },
  ];
  expect(lessonOf([password('', 'an older one')], { secrets }).passwords.added).toEqual([]);
  expect(lessonOf([password('', 'open sesame')], { secrets }).passwords.secrets).toEqual([
    secrets[0],
    { ...secrets[1], sites: ['mail.test', 'app.test'] },
  ]);
  expect(lessonOf([password('', 'a third')], { secrets }).passwords.added).toEqual([
    { name: 'app.test-password-2', site: 'app.test' },
  ]);
});

test('a password that was typed while a button had the focus is not kept as keys', () => {
  const keys = [...'hunter2'].map((key) => move({ kind: 'keys', keys: key }, control(2, { tag: 'button' })));
  expect(lessonOf([...keys, password('', 'hunter2')]).calls.map(([name]) => name)).toEqual(['input_text']);
});

test('a click on no control is told of only if it did something', () => {
  const { calls, gaps } = lessonOf([
    move({ kind: 'stray', text: 'Margin' }),
    move({ kind: 'stray', text: 'Tile' }, undefined, CHANGED),
  ]);
  expect(calls).toEqual([]);
  expect(gaps).toEqual([{ after: 0, notice: { code: 'teach_gap_click_on', params: { text: 'Tile' } } }]);
});

test('quick clicks on two controls are two single clicks', () => {
  const { calls } = lessonOf([move(CLICK, control(2), CHANGED), move({ ...CLICK, count: 2 }, control(3), CHANGED)]);
  expect(calls).toEqual([
    ['click_element', { index: 2 }],
    ['click_element', { index: 3 }],
  ]);
});

test('Tab stays only where keys follow it', () => {
  const [tab, shortcut] = ['Tab', 'Control+s'].map((keys) => move({ kind: 'keys', keys }, control(2)));
  expect(lessonOf([tab, tab, move(CLICK, control(3)), tab, shortcut]).calls.map(([, { keys }]) => keys)).toEqual([
    undefined,
    'Tab',
    'Control+s',
  ]);
});

test('a link to a blocked site leaves no address', () => {
  const link = control(2, { attributes: { href: 'https://bank.test/' } });
  const redirected = { effects: { changed: true, navigatedTo: 'https://bank.test/' } };
  const lesson = lessonOf([move(CLICK, link), move(CLICK, control(3), redirected)], { blockedSites: ['bank.test'] });
  expect(lesson.gaps).toEqual([{ after: 0, notice: { code: 'teach_gap_blocked' } }]);
  expect(JSON.stringify(lesson)).not.toContain('bank');
});

test('the page before a step has what was scrolled past, and not what has gone from it', () => {
  const page = (text: string, scrolledPast = false) => ({
    id: 1,
    url: 'https://app.test/',
    title: '',
    content: { texts: ['Menu', text], controls: [] },
    scrolledPast,
  });
  const seen = withScrolledPast([page('Loading'), page('Credit: 500', true), page('Save')]);
  expect(seen.content.texts).toEqual(['Credit: 500', 'Menu', 'Save']);
});
