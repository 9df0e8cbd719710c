import { setTimeout as after } from 'node:timers/promises';
import type { App } from './app';
import { done } from './model';
import type { ModelRequest } from './request';

const ENTRIES = ['alpha', 'bravo', 'charlie', 'delta'];
const LONGEST_LIFE_MS = 250;

function seededRandom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Enters whatever the page does not list yet. It ignores the history, so only Tabhand can keep it from a duplicate. */
function clerk(request: ModelRequest) {
  const missing = ENTRIES.find((entry) => !request.state.includes(`Booked ${entry}`));
  return missing ? [request.type('Entry', missing), request.click('Book')] : done();
}

/**
 * Books several entries through a form, which posts or fetches by turns, while the worker is killed up to `kills`
 * times, each at a seeded moment after a request reaches the model.
 */
export async function runWithKills(app: App, seed: number, kills: number) {
  const random = seededRandom(seed);
  const booked: string[] = [];
  const list = () => booked.map((entry) => `<p>Booked ${entry}</p>`).join('');
  const fetches = `onsubmit="fetch('', { method: 'POST', body: new URLSearchParams(new FormData(this)) }).then((r) => r.text()).then((html) => { out.innerHTML = html; this.reset() }); return false"`;
  const url = app.sites.page(async (hit, response) => {
    if (hit.method === 'GET')
      return `<form method=post ${seed % 2 ? fetches : ''}><input name=entry aria-label=Entry required><button>Book</button></form><div id=out>${list()}</div>`;
    booked.push(hit.form.entry);
    await after(random() * 100);
    return seed % 2 ? list() : response.writeHead(303, { location: hit.path }).end();
  });

  let killed = 0;
  let killing: Promise<void> | undefined;
  const killSoon = async () => {
    await after(random() * LONGEST_LIFE_MS);
    await app.killWorker();
    killed++;
    // Any message starts the next worker, without the wait for its alarm.
    await app.send({ type: 'run.list' }).catch(() => {});
    killing = undefined;
  };
  const runId = await app.start(
    await app.open(url),
    (request) => {
      const reply = clerk(request);
      if (killed < kills && Array.isArray(reply)) killing ??= killSoon();
      return reply;
    },
    { settings: { approvals: 'never' } },
  );

  let questions = 0;
  for (;;) {
    // A kill can cut off the very message that asks how the run is doing.
    const report = await app.settled(runId).catch((error) => (killing ? undefined : Promise.reject(error)));
    if (killing) await killing;
    else if (report?.status === 'waiting') {
      // As a person would: look whether it was booked before allowing it again.
      questions++;
      const approved = !booked.some((entry) => report.question?.includes(entry));
      await app.control('run.answer', { runId, approved });
    } else if (report) return { report, booked, expected: ENTRIES, killed, questions };
  }
}
