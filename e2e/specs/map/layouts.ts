import fc from 'fast-check';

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

/** Scripts that each draw a seeded layout, or restyle a box of the one before. */
export function layoutChanges(count: number) {
  return fc.sample(layout, { seed: 6, numRuns: count }).flatMap(({ html, scrolled, restyled: [which, css] }) => {
    let controls = 0;
    return [
      `document.body.innerHTML = ${JSON.stringify(html.replaceAll('@', () => `c${controls++}`))};
        scrollTo(0, (document.documentElement.scrollHeight - innerHeight) * ${scrolled / 100})`,
      `{ const all = document.querySelectorAll('body div'); all[${which} % all.length]?.setAttribute('style', '${css}') }`,
    ];
  });
}
