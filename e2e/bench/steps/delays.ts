import { startApp } from '../../harness/app';
import { table } from '../report';
import { type Move, pageAgent, tabhand } from './contenders';

const DELAYS_MS = [100, 400, 800];
const THINK_MS = 1000;
const SHOW = `() => { out.textContent = 'Three matches for oak' }`;

const debounced = (field: string) => (ms: number) =>
  `<input ${field} placeholder="Tree name" oninput="clearTimeout(window.timer); timer = setTimeout(${SHOW}, ${ms})"><p id=out></p>`;
const TYPE: Move = { into: 'Tree name', type: 'oak' };
const CLICK: Move = { click: 'Show trees' };

const SCENES: [string, (ms: number) => string, Move][] = [
  ['debounced search field', debounced('type=search'), TYPE],
  ['debounced plain field', debounced('type=text'), TYPE],
  [
    'click, then a timer',
    (ms) => `<button onclick="setTimeout(${SHOW}, ${ms})">Show trees</button><p id=out></p>`,
    CLICK,
  ],
  [
    'click, a notice, then a timer',
    (ms) =>
      `<button onclick="out.textContent = 'One moment'; setTimeout(${SHOW}, ${ms})">Show trees</button><p id=out></p>`,
    CLICK,
  ],
];

/** The model acts once, waits until it sees the result, and finishes: two calls at best. */
export async function delaysSection() {
  const app = await startApp();
  try {
    const contenders = [tabhand(app), await pageAgent(app)];
    const rows = [[`Completed model calls at ${DELAYS_MS.join(', ')} ms`, 'Tabhand', 'page-agent']];
    for (const [name, pageFor, move] of SCENES) {
      const cells = [];
      for (const contender of contenders) {
        const counts = [];
        for (const ms of DELAYS_MS) {
          const policy = (page: string, answered: number) =>
            answered === 0 ? move : page.includes('Three matches') ? 'done' : 'wait';
          const calls = await contender(pageFor(ms), policy, THINK_MS);
          const completed = calls.filter(({ answeredAt }) => answeredAt).length;
          counts.push(`${completed}${calls.length > completed ? ` (+${calls.length - completed} cancelled)` : ''}`);
        }
        cells.push(counts.join(', '));
      }
      rows.push([name, ...cells]);
    }
    return table(rows);
  } finally {
    await app.close();
  }
}
