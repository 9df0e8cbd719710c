import { describe, expect, test } from 'vitest';
import { useDom } from './use-dom';

const show = useDom();

const times = (count, html) => Array.from({ length: count }, (_, at) => html(at + 1)).join('');
/** Describes the element with this id, as the gate does before an action on it. */
const look = (page, id = 'go') =>
  page.evaluate((id) => {
    document.getElementById(id).focus();
    return run.describe('focused').value.facts;
  }, id);
const valuesOf = ({ submission }, hidden = false) =>
  submission.values.filter((one) => Boolean(one.hidden) === hidden).map(({ label, value }) => `${label}=${value}`);
const GO = '<button id=go>Go</button>';

describe('values', () => {
  const PAYEE = '<label>Recipient <input value=Eve></label><label>Amount <input value=900></label>';

  test.each([
    ['a form', 'form', 42],
    ['a long box that is no form', 'div', 300],
  ])('unticked boxes crowd nothing out of %s', async (_, tag, count) => {
    const boxes = times(count, (n) => `<p><label><input type=checkbox> Topic ${n}</label></p>`);
    const facts = await look(await show(`<${tag}>${boxes}${PAYEE}${GO}</${tag}>`));
    expect(valuesOf(facts)).toEqual(['Recipient=Eve', 'Amount=900']);
  });

  test('says how much is left out', async () => {
    const boxes = times(70, (n) => `<p><label><input type=checkbox checked> Topic ${n}</label></p>`);
    const text = `<textarea aria-label=Text>${'word '.repeat(1000)}</textarea>`;
    const facts = await look(await show(`<form>${boxes}${PAYEE}${text}${GO}</form>`));
    expect(valuesOf(facts)).toContain('Amount=900');
    expect(facts.form.fields.map(({ label }) => label)).toContain('Amount');
    expect(facts.submission.unlisted.shown).toBe(13);
    expect(facts.submission.values.at(-1).length).toBe(5000);
  });

  test.each([
    [
      'a radio button',
      '<fieldset><legend>Speed</legend><label><input type=radio name=s value=1>Slow</label><label><input type=radio name=s value=2 checked>Express</label></fieldset>',
      'Speed=Express',
    ],
    [
      'a drawn radio button',
      '<div role=radiogroup aria-label=Size><b role=radio aria-checked=true>Large</b></div>',
      'Size=Large',
    ],
    ['a drawn switch', '<div role=switch aria-checked=true>Public</div>', 'Public=checked'],
    [
      'a replaced select',
      '<select hidden aria-label=Team><option value=1>Red<option value=2 selected>Blue</select>',
      'Team=Blue',
    ],
    [
      'a picker over a hidden input',
      '<div><input type=hidden name=ids value=3,4><strong>Labels</strong><div hidden>bug docs urgent</div><div><a style="display:block">bug</a><a style="display:block">urgent</a></div></div>',
      'Labels=bug, urgent',
    ],
    [
      'chips',
      '<div><span>ann@a.test<i>×</i></span><span>bo@a.test<i>×</i></span><input aria-label=To></div>',
      'To=ann@a.test, bo@a.test',
    ],
    ['a rich editor', '<div contenteditable aria-label=Body><p>Hello <b>you</b></p></div>', 'Body=Hello **you**'],
  ])('gives %s by its words', async (_, html, expected) => {
    expect(valuesOf(await look(await show(`<form>${html}${GO}</form>`)))).toEqual([expected]);
  });

  test('masks tokens, and hidden copies of a password', async () => {
    const hidden = { amount: '5', csrf_token: 'abc', state: 'a1b2c3d4e5f6a7b8', copy: 'hunter two' };
    const inputs = Object.entries(hidden).map(([name, value]) => `<input type=hidden name=${name} value="${value}">`);
    const facts = await look(
      await show(`<form><input type=password value="hunter two">${inputs.join('')}${GO}</form>`),
    );
    expect(valuesOf(facts, true)).toEqual(['amount=5', 'csrf_token=••••••', 'state=••••••', 'copy=••••••']);
    expect(JSON.stringify(facts)).not.toContain('hunter');
  });
});

describe('the selection', () => {
  const FOLDERS = '<ul><li class=selected><a href=#inbox>Inbox</a><li><a href=#sent>Sent</a></ul>';
  const TABS = '<div role=tablist><b role=tab aria-selected=true>All</b><b role=tab>New</b></div>';
  const lists = {
    'ticked boxes': (on) =>
      `<table><tr><th><input type=checkbox checked><th>Subject${times(5, (n) => `<tr><td><input type=checkbox ${on(n, 'checked')}><td>Mail ${n}`)}</table>`,
    'aria-selected': (on) =>
      `<div role=listbox>${times(5, (n) => `<div role=option ${on(n, 'aria-selected=true')}>Mail ${n}</div>`)}</div>`,
    'a class': (on) =>
      `<div>${times(5, (n) => `<div class="mail ${on(n, 'is-selected') || 'unselected'}">Mail ${n}</div>`)}</div>`,
    'boxes in cards': (on) =>
      `<ul>${times(5, (n) => `<li><input type=checkbox ${on(n, 'checked')}><a href=/${n}>Mail ${n}</a>`)}</ul>`,
  };
  const only =
    (...chosen) =>
    (n, mark) =>
      chosen.includes(n) ? mark : '';

  test.each(Object.entries(lists))('is known by %s', async (_, list) => {
    const of = async (...rows) =>
      (await look(await show(`${FOLDERS}${TABS}<div>${GO}</div>${list(only(...rows))}`))).selection;
    const selection = await of(2, 4);
    expect(selection).toMatchObject({ count: 2, items: ['Mail 2', 'Mail 4'] });
    expect((await of(2, 5)).seal).not.toBe(selection.seal);
    expect(await of()).toBeUndefined();
  });

  test("is nothing to a row's own button", async () => {
    const rows = times(
      3,
      (n) => `<tr><td><input type=checkbox ${n < 3 ? 'checked' : ''}><td>Mail ${n}<td>${n === 3 ? GO : ''}`,
    );
    expect((await look(await show(`<table>${rows}</table>`))).selection).toBeUndefined();
  });

  test('counts the rows that it does not list', async () => {
    const rows = times(120, (n) => `<tr class=selected><td>Mail ${n}`);
    const { selection } = await look(await show(`${GO}<table>${rows}</table>`));
    expect([selection.count, selection.items.length]).toEqual([120, 50]);
  });
});

describe('old values', () => {
  async function editsAfter(html, change, actedOn = 'go') {
    const page = await show(html);
    await look(page, actedOn);
    await page.evaluate(change);
    return (await look(page)).submission.edits;
  }

  test('stand beside the new ones, for each kind of field', async () => {
    const html = `<form><input id=a aria-label=Limit value=100><input id=b aria-label=Note value=Hi><input id=c aria-label=New>
      <label><input id=d type=checkbox checked>Active</label><input id=e type=password aria-label=PIN value=1111>
      <label><input type=radio name=plan checked>Free</label><label><input id=f type=radio name=plan>Pro</label>${GO}</form>`;
    const change = 'a.value = 150; b.value = ""; c.value = "x"; d.checked = false; e.value = 2222; f.checked = true';
    expect((await editsAfter(html, change)).map(({ label, was, now }) => [label, was, now])).toEqual([
      ['Limit', '100', '150'],
      ['Note', 'Hi', ''],
      ['Active', 'checked', ''],
      ['PIN', '••••••', '••••••'],
      ['plan', 'Free', 'Pro'],
    ]);
  });

  test('outlast a form that is drawn anew', async () => {
    const html = `<form><input id=a name=limit value=100>${GO}</form>`;
    const edits = await editsAfter(html, 'a.value = 150; a.outerHTML = "<input name=limit value=150>"');
    expect(edits).toEqual([{ label: 'limit', was: '100', now: '150' }]);
  });

  test("are not another record's", async () => {
    const html = `<a id=bo href=#bo>Bo</a><form><input id=a value=Ann><input id=b value=100>${GO}</form>`;
    expect(await editsAfter(html, 'a.value = "Bo"; b.value = 500', 'bo')).toEqual([]);
  });
});
