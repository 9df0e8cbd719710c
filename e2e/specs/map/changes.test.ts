import { describe, expect, test } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { linesOf, mapOf, pdfOf, spacer } from './pages';

const app = useApp({ args: ['--force-device-scale-factor=2'] });
const settings = { approvals: 'never' };
const idle = { save_file: { name: 'idle.txt', content: '' } };

describe('frames', () => {
  test('are read in reading order, whatever their origin, and a slow one holds nothing up', async () => {
    const inner = app.sites.page(
      '<div id=d>Listens</div><script>d.addEventListener("click", () => {})</script>',
      'third.test',
    );
    const pay = app.sites.page(`<input aria-label=Holder><iframe height=50 src="${inner}"></iframe>`, 'pay.test');
    const never = app.sites.page(() => new Promise(() => {}), 'slow.test');
    const page = await app.open(`<button>Before</button><iframe title=Pay width=400 src="${pay}"></iframe>
      <iframe sandbox srcdoc="<button>Sandboxed</button>"></iframe><iframe src="data:text/html,<button>Data</button>"></iframe>
      <div id=host></div><button>After</button>
      <script>host.attachShadow({ mode: 'closed' }).innerHTML = '<iframe srcdoc="<button>In a root</button>"></iframe>'</script>`);
    await page.evaluate((src) => document.body.append(Object.assign(document.createElement('iframe'), { src })), never);
    const names = ['Before', 'Holder', 'Listens', 'Sandboxed', 'Data', 'In a root', 'After'];
    // On a loaded machine a frame may miss the first step too.
    const { requests } = await app.run(page, (r) =>
      names.every((name) => r.has(name)) ? done() : { wait: { seconds: 1 } },
    );
    const request = requests.at(-1);
    expect(request.elements.map(({ name }) => name)).toEqual(names);
    expect(new Set(request.elements.map(({ index }) => index)).size).toBe(names.length);
    expect(mapOf(request)).toMatch(/~ Frame "slow\.test:\d+" is still loading/);
  });

  test('of a blocked site are neither mapped, searched nor extracted', async () => {
    const bank = app.sites.page('<p>Balance 9120</p><button>Transfer</button>', 'bank.test');
    const news = app.sites.page('<h1>Weather</h1>', 'news.test');
    const page = await app.open(`<p>Top</p><iframe src="${bank}"></iframe><iframe src="${news}"></iframe>`);
    const script = steps({ find_text: { text: 'Balance' } }, { extract_content: { goal: 'all' } });
    const { requests } = await app.run(page, script, { settings: { blockedSites: ['bank.test'] } });
    expect(mapOf(requests.at(-1))).toContain('site rules forbid it');
    expect(app.model.extractions[0].text).toMatch(/Top.*not read.*# Weather/s);
    for (const { raw } of [...requests, ...app.model.extractions]) expect(raw).not.toMatch(/9120|Transfer/);
  });
});

describe('an index', () => {
  const list = (rows: string[]) =>
    `<ul>${rows.map((row) => `<li><span>${row}</span> <button onclick="document.title = this.previousElementSibling.textContent">Open</button>`).join('')}</ul>`;

  /** Clicks the second "Open" after `change` has happened while the model was thinking. */
  async function clickAfter(rows: string[], change: string) {
    const page = await app.open(`<title>none</title>${list(rows)}`);
    let click: object | undefined;
    const script = steps(async (r) => {
      if (!click) {
        click = r.click('Open', 1);
        await page.evaluate(`{ const cell = document.querySelectorAll('span')[1]; ${change} }`);
      }
      return click;
    });
    const run = await app.run(page, script, { settings });
    return { title: await page.title(), message: run.steps[0].actions[0].message };
  }

  test.each([
    [
      'a row is inserted',
      ['Ada', 'Bo'],
      `cell.closest('ul').insertAdjacentHTML('afterbegin', '<li>New <button>Open</button>')`,
      'Bo',
    ],
    [
      'its clock ticks',
      ['Job 1, just now', 'Job 2, just now'],
      `cell.textContent = 'Job 2, 1 minute ago'`,
      'Job 2, 1 minute ago',
    ],
    ['its counter ticks', ['Job 1 ran 37', 'Job 2 ran 12'], `cell.textContent = 'Job 2 ran 13'`, 'Job 2 ran 13'],
  ])('holds when %s', async (_, rows, change, title) => {
    expect((await clickAfter(rows, change)).title).toBe(title);
  });

  test.each([
    ['recycled for another name', ['Ada', 'Bo'], `cell.textContent = 'Cy'`, /stands for something else/],
    [
      'recycled for another number',
      ['Order 11', 'Order 12'],
      `cell.textContent = 'Order 40'`,
      /stands for something else/,
    ],
    ['recycled for a longer name', ['Bo', 'Ann'], `cell.textContent = 'Ann Lee'`, /stands for something else/],
    ['replaced', ['Ada', 'Bo'], `cell.parentNode.outerHTML += ''`, /no longer on the page/],
  ])('fails when its row is %s', async (_, rows, change, message) => {
    expect(await clickAfter(rows, change)).toEqual({ title: 'none', message: expect.stringMatching(message) });
  });

  test('outlives its own edits and the worker, is not reused after navigation, and starts anew with a run', async () => {
    const next = app.sites.page('<button>Elsewhere</button>');
    const page = await app.open(
      `<button onclick="this.textContent = 'Following'">Follow</button><a href="${next}">Next</a>`,
    );
    let killed = false;
    const script = steps(
      (r) => r.click('Follow'),
      async (r) => {
        if (killed) return r.click('Next');
        killed = true;
        await app.killWorker();
        await app.control('run.list');
        return idle;
      },
    );
    const { requests } = await app.run(page, script, { settings });
    const seen = requests.map(({ elements }) => elements.map(({ index, name }) => `${index} ${name}`).join());
    expect(seen).toEqual(['1 Follow,2 Next', '1 Following,2 Next', '1 Following,2 Next', '3 Elsewhere']);
    expect((await app.look(page)).index('Elsewhere')).toBe(1);
  });
});

describe('an answer', () => {
  /** The states that the model saw before its `done` was accepted, when `change` happens during its first call. */
  async function statesAround(html: string, change: string) {
    const page = await app.open(html);
    let changed = false;
    const run = await app.run(page, async () => {
      if (!changed) {
        changed = true;
        await page.evaluate(change);
      }
      return done();
    });
    expect(run.status).toBe('done');
    return run.requests.map(mapOf);
  }

  test.each([
    ['Loading', 'Total: 42'],
    ['Total: 0.00', 'Total: 42.10'],
  ])('is not accepted on "%s" once that has become "%s"', async (before, after) => {
    expect(await statesAround(`<p id=p>${before}</p>`, `p.textContent = '${after}'`)).toEqual([before, after]);
  });

  test('is not held up by a clock, a counter or a carousel', async () => {
    const html = '<p id=a>12:00:59</p><p id=b>7 online</p><div class=carousel><p id=c>Sale</p></div>';
    const tick = `() => b.textContent = parseInt(b.textContent) + 1 + ' online'`;
    expect(
      await statesAround(
        html,
        `a.textContent = '12:01:00'; c.textContent = 'New in'; (${tick})(); setInterval(${tick}, 250)`,
      ),
    ).toHaveLength(1);
  });
});

test('find_text reaches what is far off screen, with its row and a working index', async () => {
  const rows = Array.from(
    { length: 300 },
    (_, at) => `<tr><td>Part <b>${at}</b><td><button onclick="document.title = ${at}">Pick</button>`,
  );
  const page = await app.open(`<table>${rows.join('')}</table>`);
  const pick = ({ lastStep }) => ({
    click_element: { index: Number(/Part 250\n\s*\[(\d+)\]<button>Pick/.exec(lastStep)?.[1]) },
  });
  await app.run(page, steps({ find_text: { text: 'part 250' } }, pick), { settings });
  expect(await page.title()).toBe('250');
});

test('extraction keeps tables, shadow roots and the end of the page', async () => {
  const page =
    await app.open(`<h1>Prices</h1><table><tr><th>Item<th>Note<th>Cost<tr><td><a href=/l>Lamp_1</a><td><td>9</table>
    <p id=h></p>${spacer(5000)}<p>The end</p><script>h.attachShadow({ mode: 'closed' }).innerHTML = 'In the shade'</script>`);
  await app.run(page, steps({ extract_content: { goal: 'all' } }));
  expect(app.model.extractions[0].text).toMatch(
    /\| Item \| Note \| Cost \|\n(\| --- ){3}\|\n\| \[Lamp_1\]\(http\S+\/l\) \| +\| 9 \|\s+In the shade\s+The end/,
  );
});

test('a PDF is named as one, and its Chinese text can be extracted and searched', async () => {
  const url = app.sites.route('site.test/bill.pdf', (_, response) => {
    response.writeHead(200, { 'content-type': 'application/pdf' }).end(pdfOf(['Invoice 77', '合计九百元']));
  });
  const { requests } = await app.run(
    await app.open(url),
    steps({ extract_content: { goal: 'total' } }, { find_text: { text: '九百' } }),
  );
  expect(linesOf(requests[0])).toEqual([expect.stringContaining('shows a PDF')]);
  expect(app.model.extractions[0].text).toMatch(/Invoice 77.*Page 2 of 2.*合计九百元/s);
  expect(requests[2].lastStep).toContain('合计九百元');
});

test('a PDF that the page has made itself can be extracted', async () => {
  const page =
    await app.open(`<button onclick='window.open(window.URL.createObjectURL(new Blob([this.value], { type: "application/pdf" })))'
    value="${pdfOf(['Invoice 78'])}">Preview</button>`);
  await app.run(
    page,
    steps((r) => r.click('Preview'), { extract_content: { goal: 'all' } }),
  );
  expect(app.model.extractions[0].text).toContain('Invoice 78');
});

test('a screenshot of a zoomed background tab has its marks in place, and no blocked frame', async () => {
  const box = (left: number) => `position:fixed;left:${left}px;top:100px;width:200px;height:100px;border:0`;
  const bank = app.sites.page('<body style="background:#f00">', 'bank.test');
  const page = await app.open(
    `<button aria-label=Go style="${box(100)};background:#ff0"></button><iframe style="${box(400)}" src="${bank}"></iframe>`,
    { background: true },
  );
  await app.controlPage.evaluate((tabId) => chrome.tabs.setZoom(tabId, 1.25), await app.tabIdOf(page));
  await expect.poll(() => page.evaluate('devicePixelRatio')).toBe(2.5);
  const { images } = await app.look(page, {
    settings: { vision: 'always', highlights: false, blockedSites: ['bank.test'] },
  });
  const colours = await app.controlPage.evaluate(async (url) => {
    const picture = await createImageBitmap(await (await fetch(url)).blob());
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
    pen.drawImage(picture, 0, 0);
    const at = (x, y) =>
      [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)].map((channel) => (channel > 127 ? 1 : 0)).join('');
    return { button: at(290, 190), beside: at(310, 190), label: at(97, 92), frame: at(500, 150) };
  }, images[0]);
  expect(colours).toEqual({ button: '110', beside: '111', label: '001', frame: '111' });
});

test('clicks land right in a zoomed tab, by index and on a canvas by screenshot coordinates', async () => {
  const page = await app.open(
    `<canvas width=400 height=300 style="position:fixed;left:100px;top:100px" onclick="window.hit = [event.offsetX, event.offsetY]"></canvas>
    <button style="position:fixed;left:700px;top:400px" onclick="window.pressed = event.isTrusted">Go</button>`,
  );
  await app.controlPage.evaluate((tabId) => chrome.tabs.setZoom(tabId, 1.25), await app.tabIdOf(page));
  await expect.poll(() => page.evaluate('devicePixelRatio')).toBe(2.5);
  const width = await page.evaluate('innerWidth');
  const aim = (r) => {
    const scale = Number(/at (\d+)×\d+ pixels/.exec(r.state)[1]) / width;
    return { click_at: { x: 400 * scale, y: 300 * scale } };
  };
  await app.run(
    page,
    steps({ screenshot: {} }, aim, (r) => r.click('Go')),
  );
  expect(await page.evaluate('[...hit.map((at) => Math.round(at / 10) * 10), pressed]')).toEqual([300, 200, true]);
});

test('a redrawn element that has only a listener is in every map', async () => {
  const page = await app.open(`<div id=box></div><script>
    let month = 0;
    const draw = () => { box.innerHTML = '<a>Next</a><p>Month ' + ++month; box.firstChild.addEventListener('click', draw) };
    draw();
  </script>`);
  await app.run(page, steps(...Array(4).fill((r) => r.click('Next'))), { settings });
  expect(await page.evaluate('month')).toBe(5);
});

test('pointing at a step outlines its element after the run, and leaves nothing behind', async () => {
  const page = await app.open('<iframe srcdoc="<button>Inner</button>"></iframe>');
  const runId = await app.start(page, (r) => (r.has('Inner') ? done() : { wait: { seconds: 1 } }));
  await app.settled(runId);
  const overlays = () => page.frames()[1].evaluate(() => document.documentElement.childElementCount - 2);
  await expect.poll(overlays).toBe(0);
  const target = { runId, tabId: await app.tabIdOf(page) };
  await app.control('run.spotlight', { ...target, index: 1 });
  await expect.poll(overlays).toBe(1);
  await app.control('run.spotlight', { ...target, index: null });
  await expect.poll(overlays).toBe(0);
});
