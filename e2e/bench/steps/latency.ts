import { startApp } from '../../harness/app';
import { median, table } from '../report';
import { browserUse, type Call, type Contender, pageAgent, tabhand } from './contenders';

const WORDS = ['alder', 'birch', 'cedar', 'hazel', 'larch', 'maple', 'rowan'];
/** Long enough for an agent to finish whatever it does while the model thinks. */
const THINK_MS = 400;

const FORM = `<title>Trees</title><h1>Trees</h1><form onsubmit="return false">
  <p><label>Name <input type=text name=name></label></p><p><label>Town <input name=town></label></p>
  <p>${WORDS.map((word) => `<button type=button onclick="out.textContent = 'Showing the ${word}'">Open ${word}</button>`).join(' ')}</p>
  <p id=out>Nothing is open</p></form>`;
const ROW = (n: number) =>
  `<tr><td>${n}</td><td><a href="/item/${n}">Item ${n}</a></td><td><b>In</b> stock</td><td><i>Oak</i></td><td><button>Edit</button></td></tr>`;
const PAGES = {
  'small form': FORM,
  '10,000 elements': `${FORM}<table>${Array.from({ length: 1000 }, (_, n) => ROW(n)).join('')}</table>`,
};

/** Clicks and typing take turns, so that both meet the same load. Returns the median time to the next request. */
async function measure(contender: Contender, html: string) {
  const moves = WORDS.flatMap((word) => [
    { click: `Open ${word}` },
    { into: 'type=text', type: `The ${word} by the way`.padEnd(20, 's') },
  ]);
  const calls = await contender(html, (_page, answered) => moves[answered] ?? 'done', THINK_MS);
  const answered = calls.filter((call): call is Required<Call> => call.answeredAt !== undefined);
  if (answered.length <= moves.length) throw new Error(`The agent stopped after ${answered.length} steps.`);
  const gaps = moves.map((_, at) => answered[at + 1].arrivedAt - answered[at].answeredAt);
  const [click, typing] = [0, 1].map((kind) => median(gaps.filter((_, at) => at % 2 === kind)));
  return { click, typing, firstBytes: calls[0].bytes, gaps };
}

async function compare(name: string, load: typeof pageAgent) {
  const app = await startApp();
  try {
    const peer = await load(app);
    const rows = [['Reply → next request', 'Tabhand', name, 'Ratio']];
    const sizes: string[][] = [];
    for (const [page, html] of Object.entries(PAGES)) {
      const [ours, theirs] = [await measure(tabhand(app), html), await measure(peer, html)];
      for (const kind of ['click', 'typing'] as const) {
        const times = [ours, theirs].map((one) => `${Math.round(one[kind])} ms`);
        rows.push([`${kind}, ${page}`, ...times, `${(theirs[kind] / ours[kind]).toFixed(1)}× lower`]);
      }
      const bytes = [ours, theirs].map(({ firstBytes }) => `${firstBytes} bytes`);
      sizes.push([`first request, ${page}`, ...bytes, `${(ours.firstBytes / theirs.firstBytes).toFixed(2)}×`]);
    }
    return `${table([...rows, ...sizes])}\n\nEach time is the median of ${WORDS.length} steps. Typing is 20 characters.`;
  } finally {
    await app.close();
  }
}

export const stepsSection = () => compare('page-agent', pageAgent);
export const browserUseSection = () => compare('browser-use', browserUse);
