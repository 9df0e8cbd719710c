import type { App } from '../../harness/app';
import { done, steps } from '../../harness/model';

export const TASK = 'Write to Ada Lovelace at ada@example.com about Billing.';
export const NO_MODEL = { baseUrl: '', model: '' };

export const fillIn = (r) => [
  r.type('Name', 'Ada Lovelace'),
  r.type('Email', 'ada@example.com'),
  r.select('Topic', 'Billing'),
  r.click('Send message'),
];

/** A contact form that a test can change between runs. */
export function contactSite(app: App) {
  const site = {
    button: 'Send message',
    extra: '',
    /** Served in place of the form. */
    instead: undefined as string | undefined,
    /** Accepts a message, or says what is wrong with it. */
    check: (_form: Record<string, string>): string | undefined | Promise<string | undefined> => undefined,
    sent: [] as Record<string, string>[],
    url: '',
  };
  const form = (
    problem = '',
    draft: Record<string, string> = {},
  ) => `<title>Contact</title><h1>Contact</h1><p>${problem}</p>
    <form method=post action=/contact>
      <label>Name <input name=name value="${draft.name ?? ''}"></label>
      <label>Email <input name=email value="${draft.email ?? ''}"></label>
      <label>Topic <select name=topic>${['Delivery', 'Billing', 'Returns'].map((topic) => `<option ${topic === draft.topic ? 'selected' : ''}>${topic}`).join('')}</select></label>
      ${site.extra}<button>${site.button}</button>
    </form>`;
  site.url = app.sites.route('office.test/contact', async (hit) => {
    if (hit.method === 'GET') return site.instead ?? form();
    const problem = await site.check(hit.form);
    if (problem) return form(problem, hit.form);
    site.sent.push(hit.form);
    return `<title>Contact</title><h1>Contact</h1><p>Thank you. Your reference is M-${site.sent.length}.</p>`;
  });
  return site;
}

export async function save(app: App, page, script, task: string, options = {}) {
  const run = await app.run(page, script, { task, settings: { approvals: 'never' }, ...options });
  const saved = await app.control('routine.save', { runId: run.runId, name: 'Test' });
  app.model.requests.length = 0;
  app.model.script = () => done('The model was asked.', false);
  return saved;
}

/** As `save`, with a model that answers the request for a program with this one. */
export async function saveProgram(app: App, page, script, task: string, program: object) {
  app.model.extraction = () => JSON.stringify(program);
  const saved = await save(app, page, script, task);
  const { literal } = await routineOf(app, saved.routineId);
  if (literal) throw new Error(JSON.stringify(literal));
  await app.configure(NO_MODEL);
  return saved;
}

export async function contactRoutine(app: App) {
  const site = contactSite(app);
  const page = await app.open(site.url);
  const script = steps(fillIn, done('The old answer.'));
  const saved = await save(app, page, script, TASK);
  site.sent.length = 0;
  await page.goto(site.url);
  return { site, page, ...saved };
}

export async function replay(app: App, routineId: string, page, variables = {}, options = {}) {
  const before = app.model.requests.length;
  const { runId } = await app.control('routine.run', {
    routineId,
    tabId: await app.tabIdOf(page),
    variables,
    ...options,
  });
  return { ...(await app.settled(runId)), requests: app.model.requests.slice(before) };
}

export async function routineOf(app: App, routineId: string) {
  return (await app.control('routine.list')).find((routine) => routine.routineId === routineId);
}

export async function deleteRoutines(app: App) {
  for (const { routineId } of await app.control('routine.list')) await app.control('routine.delete', { routineId });
}
