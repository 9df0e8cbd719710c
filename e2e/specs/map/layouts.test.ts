import fc from 'fast-check';
import { expect, test } from 'vitest';
import { done, useApp } from '../../harness';
import { compareWithReference } from './reference';

const app = useApp();
const LAYOUTS = Number(process.env.LAYOUTS ?? 30);

const pixels = (min: number, max: number) => fc.integer({ min, max }).map((value) => `${value}px`);
const style = fc.oneof(
  fc.constantFrom(
    '',
    'display:contents',
    'display:flex',
    'display:flex;flex-direction:column-reverse',
    'display:inline',
    'display:none',
  ),
  fc.constantFrom(
    'position:relative',
    'position:sticky;top:0',
    'float:right',
    'columns:2',
    'visibility:hidden',
    'height:0',
  ),
  pixels(200, 1500).map((height) => `padding-top:${height}`),
  fc
    .tuple(fc.constantFrom('fixed', 'absolute', 'relative'), pixels(-900, 900), pixels(0, 900))
    .map(([position, top, left]) => `position:${position};top:${top};left:${left}`),
  pixels(-2500, 2500).map((shift) => `transform:translateY(${shift})`),
  pixels(-900, -1).map((margin) => `margin-top:${margin}`),
  fc
    .tuple(pixels(0, 300), fc.constantFrom('visible', 'hidden', 'auto', 'clip'))
    .map(([height, overflow]) => `height:${height};overflow:${overflow}`),
);
const { box } = fc.letrec<{ box: string }>((tie) => ({
  box: fc.oneof(
    { maxDepth: 5, depthSize: 'large' },
    fc.constantFrom('<button>@</button>', '<p><a href="/">@</a></p>', '<div style="height:400px">text</div>'),
    {
      weight: 4,
      arbitrary: fc
        .tuple(style, fc.array(tie('box'), { minLength: 1, maxLength: 3 }))
        .map(([css, inner]) => `<div style="${css}">${inner.join('')}</div>`),
    },
  ),
}));
const plainRows = '<div style="height:50px"><button>@</button></div>'.repeat(40);
const layout = fc.record({
  html: fc
    .tuple(fc.array(box, { minLength: 2, maxLength: 4 }), fc.constantFrom('', plainRows))
    .map(([boxes, rows]) => rows + boxes.join(rows)),
  scrolled: fc.integer({ min: 0, max: 100 }),
  restyled: fc.tuple(fc.nat(), style),
});

test('the map has the controls of an exhaustive one, in generated layouts and after they are restyled', async () => {
  const page = await app.open('<body>');
  const changes = fc
    .sample(layout, { seed: 6, numRuns: LAYOUTS })
    .flatMap(({ html, scrolled, restyled: [which, css] }) => {
      let controls = 0;
      return [
        `document.body.innerHTML = ${JSON.stringify(html.replaceAll('@', () => `c${controls++}`))};
        scrollTo(0, (document.documentElement.scrollHeight - innerHeight) * ${scrolled / 100})`,
        `{ const all = document.querySelectorAll('body div'); all[${which} % all.length]?.setAttribute('style', '${css}') }`,
      ];
    });
  const faults = [];
  let [compared, next] = [0, 0];
  const run = await app.run(
    page,
    async ({ elements }) => {
      const { onScreen, missing, extra } = await compareWithReference(page, elements);
      compared += onScreen;
      if (missing.length + extra.length > 0)
        faults.push({ change: next - 1, missing, extra, html: await page.evaluate('document.body.innerHTML') });
      if (next === changes.length) return done();
      await page.evaluate(changes[next++]);
      return { save_file: { name: 'step.txt', content: String(next) } };
    },
    { settings: { maxSteps: 1000 } },
  );
  expect(faults).toEqual([]);
  expect(run.status).toBe('done');
  expect(compared).toBeGreaterThan(LAYOUTS * 5);
}, 240_000);
