import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { useApp } from '../../harness';
import { bundle } from '../../harness/bundle';
import { keys, play } from '../actions/helpers';

const app = useApp();

/** A page that loads the given files of npm packages, then runs `html`. */
function open(files: string[], html: string) {
  app.sites.folder('site.test/npm/', resolve('node_modules'));
  const tags = files.map((file) =>
    file.endsWith('.css') ? `<link rel=stylesheet href="/npm/${file}">` : `<script src="/npm/${file}"></script>`,
  );
  return app.open(tags.join('') + html);
}

const TEXT = '1. 你好 👋 (first)\n  second "line"';

test('Quill', async () => {
  const page = await open(
    ['quill/dist/quill.js', 'quill/dist/quill.snow.css'],
    `<div id=e><p>Old</p><p><b>draft</b></p></div><script>quill = new Quill(e, { theme: 'snow' }); quill.root.ariaLabel = 'Story'</script>`,
  );
  await play(app, page, (r) => r.type('Story', TEXT));
  expect(await page.evaluate('quill.getText()')).toBe(`${TEXT}\n`);
  await play(app, page, (r) => r.type('Story', ''));
  expect(await page.evaluate('quill.getText()')).toBe('\n');
});

test('CodeMirror, with more text than it has drawn', async () => {
  const script = await bundle(resolve('node_modules/codemirror/dist/index.js'), 'cm');
  const page = await app.open(`<style>.cm-editor { height: 300px }</style><div id=e></div>
    <script src="${app.sites.route('site.test/cm.js', (_hit, response) => response.setHeader('content-type', 'text/javascript; charset=utf-8').end(script))}"></script>
    <script>view = new cm.EditorView({ parent: e, doc: 'old\\n'.repeat(2000),
      extensions: [cm.basicSetup, cm.EditorView.contentAttributes.of({ 'aria-label': 'Source' })] })</script>`);
  const code = 'if (a) {\n  say("你好");\n}\nend';
  await play(app, page, (r) => r.type('Source', code));
  expect(await page.evaluate('view.state.doc.toString()')).toBe(code);
});

test('flatpickr', async () => {
  const page = await open(
    ['flatpickr/dist/flatpickr.js', 'flatpickr/dist/flatpickr.css'],
    `<input id=a aria-label=Arrival><input id=b aria-label=Departure><script>
    pickers = [flatpickr(a, { defaultDate: '2024-03-01' }), flatpickr(b, { allowInput: true })]</script>`,
  );
  await play(
    app,
    page,
    (r) => r.click('Arrival'),
    (r) => r.select('Month', 'May'),
    (r) => r.click('May 17, 2024'),
    (r) => [r.type('Departure', '2024-06-02')],
    keys('Enter'),
  );
  expect(await page.evaluate(`pickers.map((p) => p.formatDate(p.selectedDates[0], 'Y-m-d'))`)).toEqual([
    '2024-05-17',
    '2024-06-02',
  ]);
});

test('Select2, with a long list, several choices, and options from a server', async () => {
  app.sites.route('site.test/people', ({ query }, response) =>
    response.end(JSON.stringify({ results: [{ id: 7, text: `${query.q}` }] })),
  );
  const options = Array.from({ length: 80 }, (_, n) => `<option>Town ${n}`).join('');
  const page = await open(
    ['jquery/dist/jquery.js', 'select2/dist/js/select2.js', 'select2/dist/css/select2.css'],
    `<p><select id=a>${options}</select><p><select id=b multiple><option>Red<option>Green<option>Blue</select><p><select id=c></select>
    <script>$(a).select2({ width: 200 }); $(b).select2({ width: 200, placeholder: 'Colours' });
    $(c).select2({ width: 200, placeholder: 'Owner', minimumInputLength: 2, ajax: { url: '/people', dataType: 'json', delay: 250 } })</script>`,
  );
  let colours = 0;
  await play(
    app,
    page,
    (r) => {
      colours = r.index('Colours');
      return r.select('Town 0', 'Town 63');
    },
    () => ({ select_dropdown_option: { index: colours, text: 'Green' } }),
    (r) => r.select('Owner', 'Ada'),
  );
  expect(await page.evaluate('[$(a).val(), $(b).val(), $(c).val()]')).toEqual(['Town 63', ['Green'], '7']);
});

test('Shoelace', async () => {
  const options = Array.from({ length: 40 }, (_, n) => `<sl-option value=s${n}>Size ${n}</sl-option>`).join('');
  const page = await open(
    ['@shoelace-style/shoelace/cdn/themes/light.css'],
    `<script type=module src="/npm/@shoelace-style/shoelace/cdn/shoelace.js"></script>
    <form id=f onsubmit="sent = Object.fromEntries(new FormData(f)); d.show(); return false">
    <sl-input name=name label=Name clearable></sl-input><sl-select name=size label=Size>${options}</sl-select>
    <sl-checkbox name=gift>Gift</sl-checkbox><sl-switch name=fast>Fast</sl-switch><sl-button type=submit>Save</sl-button></form>
    <sl-dialog id=d label=Saved><sl-button slot=footer onclick="sent.closed = true">Fine</sl-button></sl-dialog>`,
  );
  await play(
    app,
    page,
    (r) => [r.type('Name', 'Ada'), r.select('Size', 'Size 33'), r.click('Gift'), r.click('Fast'), r.click('Save')],
    (r) => r.click('Fine'),
  );
  expect(await page.evaluate('sent')).toEqual({ name: 'Ada', size: 's33', gift: 'on', fast: 'on', closed: true });
});

test.each([
  ['HTML5', false],
  ['pointer', true],
])('SortableJS, by %s events', async (_kind, forceFallback) => {
  const items = ['One', 'Two', 'Three', 'Four'].map((name) => `<li style="padding:12px;cursor:pointer">${name}</li>`);
  const page = await open(
    ['sortablejs/Sortable.js'],
    `<ul id=list>${items.join('')}</ul><script>Sortable.create(list, { animation: 150, forceFallback: ${forceFallback} })</script>`,
  );
  await play(app, page, (r) => ({ drag_drop: { index: r.index('One'), to_index: r.index('Three') } }));
  expect(await page.evaluate('list.textContent')).toBe('TwoThreeOneFour');
});

test.each([
  [
    'React',
    ['react/umd/react.production.min.js', 'react-dom/umd/react-dom.production.min.js'],
    `const h = React.createElement;
    ReactDOM.createRoot(root).render(h(() => {
      const [values, set] = React.useState(state);
      state = values;
      const bind = (name, type) => ({ type, 'aria-label': name, value: values[name], onChange: (e) => set({ ...values, [name]: e.target.value }) });
      return h('form', null, h('input', bind('name')), h('input', bind('note')), h('input', bind('day', 'date')),
        h('input', bind('level', 'range')), h('select', bind('size'), h('option', null, 'S'), h('option', null, 'L')));
    }))`,
  ],
  [
    'Vue',
    ['vue/dist/vue.global.prod.js'],
    `Vue.createApp({ data: () => state, template: '<input aria-label=name v-model="name"><input aria-label=note v-model="note">' +
      '<input aria-label=day type=date v-model="day"><input aria-label=level type=range v-model="level">' +
      '<select aria-label=size v-model="size"><option>S</option><option>L</option></select>' }).mount(root)`,
  ],
])('%s keeps what is typed and chosen in its state', async (_name, files, script) => {
  const page = await open(
    files,
    `<div id=root></div><script>state = { name: 'Old', note: 'Gone', day: '', level: '0', size: 'S' }; ${script}</script>`,
  );
  await play(app, page, (r) => [
    r.type('name', 'Ada 王'),
    r.type('note', ''),
    r.type('day', '2024-03-05'),
    r.type('level', '30'),
    r.select('size', 'L'),
  ]);
  expect(await page.evaluate('state')).toEqual({ name: 'Ada 王', note: '', day: '2024-03-05', level: '30', size: 'L' });
});
