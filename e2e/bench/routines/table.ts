import { setTimeout as after } from 'node:timers/promises';
import { startApp } from '../../harness/app';
import { steps } from '../../harness/model';
import { median, table } from '../report';
import { seeded } from './random';

const ROWS = Number(process.env.ROUTINE_ROWS ?? 1000);
/** The share of rows in which the worker is killed. */
const KILLED_SHARE = Math.min(0.5, 60 / ROWS);
const FORM = `<title>Stock</title><h1>New item</h1><form method=post action=/added>
  <label>Code <input name=code></label><button>Submit</button></form>`;

/** Runs a long table while the worker is killed at seeded points, and compares its account with the server's. */
export async function tableSection() {
  const app = await startApp();
  const random = seeded('table');
  const received: { code: string; at: number }[] = [];
  let kills = 0;
  let killing: Promise<unknown> | undefined;
  let isArmed = false;
  const rowMs = () => median(received.slice(-21).flatMap(({ at }, i, last) => (i ? at - last[i - 1].at : []))) || 500;
  try {
    const url = app.sites.route('stock.test/', () => {
      // Anywhere within the time that a row takes, so between rows too.
      if (isArmed && !killing && random() < KILLED_SHARE)
        killing = after(random() * rowMs())
          .then(app.killWorker)
          .then(() => kills++, console.error)
          .finally(() => (killing = undefined));
      return FORM;
    });
    app.sites.route('stock.test/added', ({ form }) => {
      received.push({ code: form.code, at: performance.now() });
      return '<title>Stock</title><p>The item was added.</p>';
    });
    const script = steps((request) => [request.type('Code', 'A-0000'), request.click('Submit')]);
    const run = await app.run(await app.open(url), script, {
      task: 'Add the item A-0000.',
      settings: { approvals: 'never' },
    });
    const { routineId } = await app.control('routine.save', { runId: run.runId, name: 'Add an item' });
    received.length = app.model.requests.length = 0;
    isArmed = true;

    const rows = Array.from({ length: ROWS }, (_, row) => ({ code: `B-${String(row).padStart(4, '0')}` }));
    const { tableId } = await app.control('table.start', { routineId, rows });
    let stops = 0;
    // Asking also wakes a dead worker, which its alarm would do only after half a minute.
    for (let status = 'running'; status !== 'finished'; await after(1000)) {
      const now = await app.control('table.get', { tableId, count: 0 }).catch(() => undefined);
      status = now?.status ?? status;
      if (process.env.ROUTINE_PROGRESS) console.error(status, JSON.stringify(now?.counts), kills, Math.round(rowMs()));
      if (now?.status === 'paused') await app.control('table.resume', { tableId }).then(() => stops++, console.error);
    }
    isArmed = false;
    await killing;

    const result = await app.control('table.get', { tableId });
    const seen = new Set(received.map(({ code }) => code));
    const having = (status: string) => result.rows.filter((row) => row.status === status);
    const arrived = (list: typeof result.rows) => list.filter(({ values }) => seen.has(values.code)).length;
    for (const row of result.rows.filter(({ status }) => status !== 'done')) console.error(JSON.stringify(row));
    const gaps = received.slice(1).map(({ at }, index) => at - received[index].at);
    const tenth = Math.ceil(gaps.length / 10);
    return table([
      ['Measure', 'Result'],
      ['Rows', ROWS],
      ['Worker kills', kills],
      ['Submitted twice', received.length - seen.size],
      ['Done (of which the server has)', `${having('done').length} (${arrived(having('done'))})`],
      ['Unknown (of which the server has)', `${having('unknown').length} (${arrived(having('unknown'))})`],
      ['Failed (of which the server has)', `${having('failed').length} (${arrived(having('failed'))})`],
      ['Not accounted for', ROWS - having('done').length - having('unknown').length - having('failed').length],
      ['Stops that needed Continue', stops],
      ['Model calls', app.model.requests.length],
      ['Entries added to the history', (await app.control('run.list')).length - 1],
      [
        'Median ms a row, first and last tenth',
        `${Math.round(median(gaps.slice(0, tenth)))}, ${Math.round(median(gaps.slice(-tenth)))}`,
      ],
    ]);
  } finally {
    await app.close();
  }
}
