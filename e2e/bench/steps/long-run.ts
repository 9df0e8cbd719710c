import type { CDPSession, Page } from 'puppeteer';
import { delay } from '../../../src/time';
import { startApp } from '../../harness/app';
import { done } from '../../harness/model';
import type { ModelRequest } from '../../harness/request';
import { median, table } from '../report';

const [EARLY, LATE] = [50, 500];

/** Each page of the list has new words and new elements, as real paging has. */
export const LIST = `<title>Catalogue</title><input aria-label=Note><button onclick="show()">Next</button><ul id=items></ul><script>
  let at = 0;
  const word = (n) => (n * 7919).toString(26).replace(/\\d/g, (digit) => 'qrstuvwxyz'[digit]);
  (show = () => { items.innerHTML = Array.from({ length: 15 }, () => '<li><a href="/' + ++at + '">The ' + word(at) + '</a>').join('') })()
  </script>`;

async function heapOf(session: CDPSession) {
  await session.send('HeapProfiler.collectGarbage');
  return (await session.send('Runtime.getHeapUsage')).usedSize;
}

/** The content script shares its heap with the page, whose own part stays the same here. */
async function heapsOf(app: Awaited<ReturnType<typeof startApp>>, ...pages: Page[]) {
  const sessions = await Promise.all([await app.workerTarget(), ...pages].map((target) => target.createCDPSession()));
  const heaps = await Promise.all(sessions.map(heapOf));
  await Promise.all(sessions.map((session) => session.detach()));
  return heaps;
}

/** The share of a request, without its page state, that the next one repeats byte for byte. */
function sharedPrefix(request: ModelRequest, next: ModelRequest) {
  // Providers put the tools before the messages, wherever the JSON has them.
  const cached = ({ body }: ModelRequest) => JSON.stringify([body.tools, body.messages]);
  const [own, following] = [cached(request), cached(next)];
  const beforeState = own.lastIndexOf('# Current state');
  let same = 0;
  while (same < beforeState && own[same] === following[same]) same++;
  return same / beforeState;
}

export async function longRunSection() {
  const app = await startApp();
  try {
    const page = await app.open(LIST);
    const panel = await app.openPanel(page);
    const heaps = new Map<number, number[]>();
    const script = async (request: ModelRequest) => {
      const step = Number(/^Step (\d+) of/m.exec(request.state)?.[1]);
      if (step === EARLY || step === LATE) heaps.set(step, await heapsOf(app, page, panel));
      return step >= LATE ? done() : step % 5 === 0 ? request.type('Note', `Seen ${step}`) : request.click('Next');
    };
    const runId = await app.start(page, script, { settings: { maxSteps: LATE + 10, tokenCap: 0 } });
    // On a slow machine the run outlasts any one call to the browser.
    while ((await app.control('run.list'))[0].status === 'running') await delay(2000);
    const run = { ...(await app.settled(runId)), requests: app.model.requests };
    const [early, late] = [heaps.get(EARLY), heaps.get(LATE)];
    if (!early || !late) throw new Error(`The run ended early, ${run.status}: ${run.error ?? run.question}`);
    const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
    const rows = ['worker', 'page with content script', 'panel'].map((name, at) => [
      name,
      megabytes(early[at]),
      megabytes(late[at]),
      `${(late[at] / early[at]).toFixed(2)}×`,
    ]);
    const pairs = run.requests.slice(1).map((next, at) => [run.requests[at], next]);
    const growing = pairs.filter(([request, next]) => next.history.length >= request.history.length);
    const shares = growing.map(([request, next]) => sharedPrefix(request, next) * 100);
    return `${table([['Heap after collection', `Step ${EARLY}`, `Step ${LATE}`, 'Ratio'], ...rows])}

Prefix shared with the next request, page state aside: median ${median(shares).toFixed(1)}%, lowest ${Math.min(...shares).toFixed(1)}%, over ${growing.length} steps. ${pairs.length - growing.length} more steps compacted the history.`;
  } finally {
    await app.close();
  }
}
