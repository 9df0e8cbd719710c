import { describe, expect, it } from 'vitest';
import { steps, useApp } from '../../harness';
import { edit, openEditor, PLAIN_EDITORS } from '../editing/editors';

const app = useApp();

const DEED = "fetch('/deed', { method: 'POST' })";
const deeds = () => app.sites.hits.filter(({ path }) => path === '/deed');
const click = (name, more) => (request) => ({ click_element: { index: request.index(name), ...more } });

async function approve({ runId }, more) {
  await app.control('run.answer', { runId, approved: true, ...more });
  return app.settled(runId);
}

it('says how many times, and an allowance for one click does not cover three', async () => {
  const page = await app.open(`<button onclick="${DEED}">Pay</button>`);
  const thrice = { send_keys: { keys: 'Enter Enter Enter' } };
  const once = await app.run(page, steps(click('Pay'), click('Pay', { count: 3, modifiers: ['Shift'] }), thrice));
  const clicks = await approve(once, { always: true });
  expect(clicks.question).toContain('Click “Pay” 3 times with Shift held down');
  await expect.poll(deeds).toHaveLength(1);
  expect((await approve(clicks)).question).toContain('Enter 3 times');
});

it('gives old beside new after the worker has died, hides secrets, and names where the form goes', async () => {
  const page = await app.open(`<form method=post action="${app.sites.url('other.test/deed')}">
    <input aria-label=Limit value=100><input aria-label=Key value=old-sesame-77>
    <select aria-label=Plan><option>Free<option>Pro</select><button>Pay</button></form>`);
  const secrets = [{ name: 'old', value: 'old-sesame-77', sites: [] }];
  const script = steps(
    (request) => request.type('Limit', '150'),
    (request) => request.type('Key', 'none'),
    { ask_user: { question: 'Which plan?' } },
    (request) => request.select('Plan', 'Pro'),
    click('Pay'),
  );
  const asked = await app.run(page, script, { settings: { secrets } });
  await app.killWorker();
  const run = await approve(asked, { text: 'Pro' });
  expect(run.question).toMatch(/site\.test.*Sends to: other\.test.*Limit: 100 → 150.*Plan: Free → Pro/);
  expect(JSON.stringify(run)).not.toContain('sesame');
});

it('shows what changed far down in a code editor', async () => {
  const text = Array.from({ length: 900 }, (_, n) => `limit_${n} = ${n}`).join('\n');
  const inForm = async (...given) => `<form>${await PLAIN_EDITORS.CodeMirror(...given)}<button>Publish</button></form>`;
  const { page } = await openEditor(app, inForm, text);
  const run = await app.run(
    page,
    steps((request) => edit(request, { find: '= 700', text: '= 7' }), click('Publish')),
  );
  expect(run.asked.edits).toMatchObject([
    { was: expect.stringMatching(/^… limit_700 = 700\s*…$/), now: expect.stringMatching(/= 7\s/) },
  ]);
  expect(run.question).toContain(`cut: ${text.length - 2} characters`);
});

it('shows the text of an editor in a frame', async () => {
  const page = await app.open(
    `<form><iframe title=Body srcdoc="<body contenteditable>Dear Ann"></iframe><button>Send</button></form>`,
  );
  const run = await app.run(
    page,
    steps((request) => request.type(/<body/, 'Dear Bo'), click('Send')),
  );
  expect(run.question).toContain('Body: Dear Ann → Dear Bo');
});

it('does not take an approval for some mails as one for others', async () => {
  const rows = Array.from(
    { length: 20 },
    (_, n) => `<tr><td><input type=checkbox ${n < 14 ? 'checked' : ''}><td>Mail ${n}`,
  );
  const page = await app.open(`<button onclick="${DEED}">Delete</button><table>${rows.join('')}</table>`);
  const run = await app.run(page, steps(click('Delete')));
  expect(run.question).toMatch(/Selected \(14\): Mail 0;.*Mail 13/);
  await page.$$eval('input', (boxes) => [boxes[0].click(), boxes[19].click()]);
  expect((await approve(run)).question).toContain('Selection: 14 (Mail 0) → 14 (Mail 19)');
  expect(deeds()).toEqual([]);
});

describe('on a page that keeps ticking', () => {
  const TICKING = `<form role=dialog onsubmit="event.preventDefault(); ${DEED}"><p>Held for <b id=held></b> more</p>
    <input type=hidden name=a id=a><input type=hidden name=b id=b><input type=hidden name=c id=c><input type=hidden name=betrag id=sum value=5>
    <button>Pay <span id=price>$5</span> (<span id=left></span>)</button></form><script>
    ticks = 0;
    tick = () => {
      a.value = ++ticks; b.value = Date.now(); c.value = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join('-');
      left.textContent = held.textContent = 9000 - ticks;
      if (window.rising) price.textContent = '$' + ticks;
    };
    tick(); setInterval(tick, 300)</script>`;

  async function asked(change = '') {
    const page = await app.open(TICKING);
    const run = await app.run(page, steps(click(/Pay/)));
    await page.evaluate(`${change}; tick()`);
    return run;
  }

  it('approving takes effect', async () => {
    expect((await approve(await asked())).status).toBe('done');
    await expect.poll(deeds).toHaveLength(1);
  });

  it('a real change asks again, and is all that the question names as changed', async () => {
    const again = await approve(await asked('sum.value = 5000'));
    expect(again.question).toContain('Changed since you approved: betrag: 5 → 5000 |');
    expect(deeds()).toEqual([]);
    expect((await approve(again)).status).toBe('done');
  });

  it('a price that keeps rising asks once more, and says so', async () => {
    const again = await approve(await asked('rising = true; ticks += 10'));
    expect(again.question).toMatch(/Pay \$5 .* → Pay \$\d\d.*keeps changing/);
    expect((await approve(again)).status).toBe('done');
  });
});
