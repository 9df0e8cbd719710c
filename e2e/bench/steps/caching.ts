import { join } from 'node:path';
import { debianFixture } from '../../../scripts/setup/fixtures';
import { type App, startApp } from '../../harness/app';
import { Biller, type CacheRules, claude, OPENAI } from '../../harness/caching-endpoint';
import { startStandIn } from '../../harness/endpoints';
import { done } from '../../harness/model';
import { ModelRequest } from '../../harness/request';
import { table } from '../report';
import { LIST } from './long-run';

const STEPS = 20;
const PROVIDERS: [name: string, model: string, CacheRules][] = [
  ['OpenAI', 'gpt-6-luna', OPENAI],
  ['Claude', 'anthropic/claude', claude()],
  ['Claude, from 4,096 tokens', 'anthropic/claude', claude(4096)],
];

/** Follows `next` from page to page, with notes as long as a model's. Each run starts with an empty cache and a new endpoint. */
async function bill(app: App, start: string, next: string, model: string, rules: CacheRules) {
  const biller = new Biller(rules);
  const endpoint = await startStandIn((seen) => {
    const request = new ModelRequest(seen.raw);
    const step = Number(/^Step (\d+) of/m.exec(request.state)?.[1]);
    const memory = `Read ${step} of ${STEPS} pages, and none so far mentions the word that the task asks for. Only the top of each page counts.`;
    const current_state = { evaluation_previous_goal: 'The page changed.', memory, next_goal: 'Open the next page.' };
    return biller.answer(seen, { current_state, action: [step < STEPS ? request.click(next) : done()] });
  });
  try {
    const run = await app.run(await app.open(start), () => done(), { settings: { baseUrl: endpoint.baseUrl, model } });
    if (run.status !== 'done') throw new Error(`The run ended early, ${run.status}: ${run.error ?? run.question}`);
    return biller;
  } finally {
    endpoint.close();
    await app.reset();
  }
}

export async function cachingSection() {
  const python = await debianFixture('python3.11-doc', 'libjs-sphinxdoc', 'libjs-jquery', 'libjs-underscore');
  const app = await startApp(process.env.BENCH_EXTENSION ? { dist: process.env.BENCH_EXTENSION } : {});
  try {
    const docs = app.sites.folder('python.test/', join(python, 'usr/share/doc/python3.11/html'));
    const tasks = [
      ['A short list', LIST, 'Next'],
      ['Python’s documentation', `${docs}library/functions.html`, 'next'],
    ];
    const rows = [];
    for (const [pages, start, next] of tasks) {
      for (const [name, model, rules] of PROVIDERS) {
        const biller = await bill(app, start, next, model, rules);
        const totals = (['input', 'cached', 'written', 'cost'] as const).map((field) =>
          Math.round(biller.total(field)),
        );
        rows.push([pages, name, biller.bills.length, ...totals]);
      }
    }
    return table([
      ['Pages', 'Rules', 'Requests', 'Input tokens', 'Cached', 'Written', 'Cost, in uncached tokens'],
      ...rows,
    ]);
  } finally {
    await app.close();
  }
}
