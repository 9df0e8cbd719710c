import { describe, expect, test } from 'vitest';
import { valueIn } from '../../bench/reading';
import { useApp } from '../../harness';
import { keys, play } from '../actions/helpers';
import { edit, openEditor, PLAIN_EDITORS, RICH_EDITORS } from './editors';

const app = useApp();

const outcomesOf = ({ results }) => results.map(({ outcome, message }) => (outcome === 'ok' ? outcome : message));
const allOk = (count: number) => Array(count).fill('ok');

describe.each(Object.entries(PLAIN_EDITORS))('%s', (_name, editor) => {
  const line = (n: number) =>
    `${n % 5 ? '\t' : ''}limit_${n} = f("👨‍👩‍👧 > ${n}")${n % 50 ? ' ' : ` # ${'so long '.repeat(60)}`}`;
  const TEXT = Array.from({ length: 1500 }, (_, n) => line(n)).join('\n');

  test('finds, changes and undoes text far out of view, byte for byte', async () => {
    const { page, model } = await openEditor(app, editor, TEXT);
    const [find, text] = ['limit_1234 = f("👨‍👩‍👧 > 1234")', 'limit_1234 = {\n      "a": (1,\n}'];
    const played = await play(
      app,
      page,
      { find_text: { text: 'limit_1234' } },
      (r) => edit(r, { find: 'limit_123', text: 'x' }),
      (r) => edit(r, { find: 'limit_9999', text: 'x' }),
      (r) => edit(r, { find, text }),
    );
    expect(played.messages[0]).toContain(String.raw`\n\tlimit_1234 = f(\"👨‍👩‍👧 > 1234\") \nlimit_1235`);
    expect(played.messages[0]).toContain('match-line=1235');
    expect(outcomesOf(played)).toEqual([
      'ok',
      expect.stringContaining('11 times'),
      expect.stringContaining('0 times'),
      'ok',
    ]);
    expect(await model()).toBe(TEXT.replace(find, text));
    await play(app, page, keys('Control+z'));
    expect(await model()).toBe(TEXT);
  });

  test('appends, deletes, types over a selection, and replaces all', async () => {
    const { page, model } = await openEditor(app, editor, 'if a:\n    one()\n    two()');
    const played = await play(
      app,
      page,
      (r) => edit(r, { text: '\nend(' }),
      (r) => edit(r, { find: '    one()\n', text: '' }),
      { select_text: { text: 'two' } },
      { type_text: { text: '"2" or [' } },
      { type_text: { text: 'x' } },
    );
    expect(outcomesOf(played)).toEqual(allOk(5));
    expect(await model()).toBe('if a:\n    "2" or [x()\nend(');
    expect(played.state).toContain(String.raw`value="if a:\n    \"2\" or [x()\nend("`);
    const replaced = await play(
      app,
      page,
      (r) => r.type('Text', ''),
      (r) => r.type('Text', 'for x in y:\n  z(\n'),
    );
    expect(outcomesOf(replaced)).toEqual(allOk(2));
    expect(await model()).toBe('for x in y:\n  z(\n');
  });
});

/** An editor's HTML without what differs between editors. */
function plainHtml(html: string) {
  return html
    .replace(/&nbsp;/g, ' ')
    .replace(/<a [^>]*?href="(.*?)"[^>]*>/g, '<a=$1>')
    .replace(/<(\w+) [^>]*>/g, '<$1>')
    .replace(/<(\/?)strong>/g, '<$1b>')
    .replace(/<(\/?)em>/g, '<$1i>')
    .replace(/<\/?span>|<p><br><\/p>|<p><\/p>/g, '')
    .replace(/(<\/?[bi]>)\1/g, '$1')
    .replace(/<li><p>(.*?)<\/p><\/li>/g, '<li>$1</li>');
}

describe.each(Object.entries(RICH_EDITORS))('%s', (_name, editor) => {
  const filler = Array.from({ length: 60 }, (_, n) => `<p>Clause ${n}.</p>`).join('');
  const SENTENCE =
    '<p>Return <b>goods</b> within <i>14</i> days, see <a href="https://shop.test/notes">the notes</a>.</p>';
  const HTML = `<h2>Terms</h2>${filler}${SENTENCE}<ul><li>One</li><li>Two</li></ul><p>Thanks.</p>`;

  test('changes only the words that differ, keeps their formatting, and can be undone', async () => {
    const { page, model } = await openEditor(app, editor, HTML);
    const before = await model();
    const played = await play(app, page, (r) =>
      edit(r, {
        find: 'Return goods within 14 days, see the notes.',
        text: 'Send goods, unused, within 214 days, see our terms.',
      }),
    );
    expect(played.run.requests[0].state).toContain(
      'Return **goods** within *14* days, see [the notes](https://shop.test/notes).',
    );
    expect(outcomesOf(played)).toEqual(['ok']);
    const changed =
      '<p>Send <b>goods</b>, unused, within <i>214</i> days, see <a href="https://shop.test/notes">our terms</a>.</p>';
    expect(plainHtml(await model())).toBe(plainHtml(HTML.replace(SENTENCE, changed)));
    await play(app, page, keys('Control+z '.repeat(12)));
    expect(plainHtml(await model())).toBe(plainHtml(before));
  });

  test('takes a phrase copied with its Markdown, and adds formatted text', async () => {
    const { page, model } = await openEditor(app, editor, `${SENTENCE}<p>Thanks.</p>`);
    const played = await play(
      app,
      page,
      (r) => edit(r, { find: '**goods** within *14*', text: '**items** within *30*' }),
      (r) => edit(r, { find: 'days', text: '**working** days', format: 'markdown' }),
      (r) => edit(r, { text: ' Ask [us](https://shop.test/help).', format: 'markdown' }),
      (r) => edit(r, { text: '## Also\n\n- a < b\n- *c*', format: 'markdown' }),
    );
    expect(outcomesOf(played)).toEqual(allOk(4));
    expect(plainHtml(await model())).toBe(
      '<p>Return <b>items</b> within <i>30</i> <b>working</b> days, see <a=https://shop.test/notes>the notes</a>.</p>' +
        '<p>Thanks. Ask <a=https://shop.test/help>us</a>.</p><h2>Also</h2><ul><li>a &lt; b</li><li><i>c</i></li></ul>',
    );
  });

  test('replaces all with Markdown, and types over a selection', async () => {
    const { page, model } = await openEditor(app, editor, HTML);
    const text =
      'Hello <u>there</u>\n\n## Plan\n\n1. One\n2. Two\n\n![chart](https://spy.test/c.png) [x](javascript:alert(1))';
    const played = await play(
      app,
      page,
      (r) => ({ input_text: { index: r.index('Text'), text, format: 'markdown' } }),
      { select_text: { text: 'Hello' } },
      { type_text: { text: '*Dear* all' } },
    );
    expect(outcomesOf(played)).toEqual(allOk(3));
    expect(plainHtml(await model()).replace(/^(?!<p>)([^<]*)/, '<p>$1</p>')).toBe(
      '<p>*Dear* all &lt;u&gt;there&lt;/u&gt;</p><h2>Plan</h2><ol><li>One</li><li>Two</li></ol><p><a=https://spy.test/c.png>chart</a> x</p>',
    );
    expect(app.sites.hits.filter(({ host }) => host === 'spy.test')).toEqual([]);
  });
});

test('Monaco scrolls by itself, and shows its lines in order with the number of the first', async () => {
  const text = Array.from({ length: 200 }, (_, n) => `row ${n + 1}`).join('\n');
  const { page } = await openEditor(app, PLAIN_EDITORS.Monaco, text);
  const { run } = await play(app, page, { scroll_to_text: { text: 'row 120' } }, (r) => ({
    scroll_up: { index: r.index('Text'), amount: 100 },
  }));
  const [line] = run.requests.at(-1).all('Text');
  const first = Number(/first-line=(\d+)/.exec(line.states)[1]);
  expect(first).toBeGreaterThan(90);
  expect(text.split(`row ${first - 1}\n`)[1].startsWith(valueIn(line))).toBe(true);
});
