import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Page } from 'puppeteer';
import { debianFixture, npmFixture } from '../../../scripts/setup/fixtures';
import { done, steps } from '../../harness/model';
import type { ModelRequest } from '../../harness/request';
import type { Site } from './changes';
import { ENTER, type Scenario } from './scenario';

const TODOS = ['Buy milk', 'Buy milk powder', 'Walk the dog', 'Pay the rent'];

/** The element of that kind nearest to the line that holds the words. */
function beside(request: ModelRequest, words: string, kind: RegExp) {
  const distance = (line: string) => Math.abs(request.state.indexOf(line) + line.length - request.state.indexOf(words));
  return request.all(kind).toSorted((a, b) => distance(a.line) - distance(b.line))[0].index;
}

async function todoScenarios(): Promise<Scenario[]> {
  const examples = join(await npmFixture('todomvc', '0.1.1'), 'examples');
  const todoSite = (app: string, storage: (todos: object[]) => Record<string, unknown>): Site => ({
    folder: join(examples, app),
    marks: /\b(new-todo|todo-list|toggle-all|clear-completed|todo-count|todoapp|destroy)\b/g,
    async page({ pathname }, { order }) {
      if (pathname !== '/') return undefined;
      const stored = storage(order(TODOS).map((title, at) => ({ id: at + 1, title, completed: false })));
      const seed = `<script>localStorage.clear(); for (const [key, value] of Object.entries(${JSON.stringify(stored)})) localStorage[key] = JSON.stringify(value)</script>`;
      return (await readFile(join(examples, app, 'index.html'), 'utf8')).replace('</head>', `${seed}</head>`);
    },
  });
  const outcome = (page: Page) =>
    page.$$eval('li:has(input[type=checkbox])', (rows) =>
      rows
        .map((row) => `${row.querySelector('label').textContent}${row.querySelector('input').checked ? ' ✓' : ''}`)
        .sort(),
    );
  const shared = { path: '/', outcome };
  return [
    {
      ...shared,
      name: 'TodoMVC (React): add',
      site: todoSite('react', (todos) => ({ 'react-todos': todos })),
      task: 'Add "Call the bank" to my list.',
      script: steps((r) => [r.type('What needs to be done?', 'Call the bank'), ENTER]),
      values: { 'Call the bank': 'Fix the login error' },
      expected: [...TODOS, 'Fix the login error'].sort(),
    },
    {
      ...shared,
      name: 'TodoMVC (Vue): tick',
      site: todoSite('vue', (todos) => ({ 'todos-vuejs': todos })),
      task: 'Mark "Walk the dog" as done.',
      script: steps((r) => ({ click_element: { index: beside(r, 'Walk the dog', /checkbox/) } })),
      values: { 'Walk the dog': 'Buy milk' },
      expected: ['Buy milk ✓', ...TODOS.slice(1)].sort(),
    },
    {
      ...shared,
      name: 'TodoMVC (plain JavaScript): point and delete',
      site: todoSite('vanillajs', (todos) => ({ 'todos-vanillajs': { todos } })),
      task: 'Get rid of "Walk the dog".',
      script: steps(
        (r) => ({ hover: { index: beside(r, 'Walk the dog', /checkbox/) } }),
        (r) => r.click(/destroy/),
      ),
      values: { 'Walk the dog': 'Buy milk' },
      expected: TODOS.slice(1).sort(),
    },
  ];
}

async function wikiScenarios(): Promise<Scenario[]> {
  const root = await npmFixture('tiddlywiki', '5.3.6');
  const output = await mkdtemp(join(tmpdir(), 'tabhand-wiki-'));
  await execa(process.execPath, [
    join(root, 'tiddlywiki.js'),
    join(root, 'editions/empty'),
    '--output',
    output,
    '--build',
    'index',
  ]);
  const html = await readFile(join(output, 'index.html'), 'utf8');
  await rm(output, { recursive: true });
  const notes = ['Groceries', 'Garden', 'Garden tools'];
  const site: Site = {
    marks: /\btc-/g,
    page({ pathname }, { order }) {
      const tiddlers = [
        {
          title: '$:/DefaultTiddlers',
          text: order(notes)
            .map((title) => `[[${title}]]`)
            .join(' '),
        },
        ...notes.map((title) => ({ title, text: 'A note.' })),
      ];
      const preload = `<script>$tw = { preloadTiddlers: ${JSON.stringify(tiddlers)} }; addEventListener('beforeunload', (event) => event.stopImmediatePropagation())</script>`;
      return pathname === '/' ? html.replace('<head>', () => `<head>${preload}`) : undefined;
    },
  };
  const outcome = (page: Page) => page.evaluate("$tw.wiki.filterTiddlers('[!is[system]sort[title]]')");
  return [
    {
      name: 'TiddlyWiki: new note',
      site,
      path: '/',
      task: 'Make a note called "Holiday plans".',
      script: steps(
        (r) => r.click(/new tiddler/i),
        (r) => r.type(/value="New Tiddler"/, 'Holiday plans'),
        (r) => r.click(/Confirm changes|>ok</i),
      ),
      values: { 'Holiday plans': 'Reading list' },
      outcome,
      expected: [...notes, 'Reading list'].sort(),
    },
    {
      name: 'TiddlyWiki: rename a note',
      site,
      path: '/',
      task: 'Rename the note "Groceries" to "Shopping".',
      script: steps(
        (r) => r.click(/Edit this tiddler|>edit</i),
        (r) => r.type(/value="Groceries"/, 'Shopping'),
        (r) => r.click(/Confirm changes|>ok</i),
        // The editor redraws a moment after typing, which can fail the first click.
        (r) => (r.lastStep.includes('FAILED') ? r.click(/Confirm changes|>ok</i) : done()),
      ),
      values: { Groceries: 'Garden', Shopping: 'Plants' },
      outcome,
      expected: ['Garden tools', 'Groceries', 'Plants'],
    },
  ];
}

async function docsScenario(): Promise<Scenario> {
  const root = await debianFixture('python3.11-doc', 'libjs-sphinxdoc', 'libjs-jquery', 'libjs-underscore');
  return {
    name: 'Python documentation: open a module',
    site: {
      folder: join(root, 'usr/share/doc/python3.11/html'),
      marks: /\b(toctree-\w+|sphinxsidebar\w*|inline-search|bodywrapper|documentwrapper)\b/g,
      hasStaticLists: true,
    },
    path: '/library/fileformats.html',
    task: 'Open the page of the "csv" module.',
    script: steps((r) => r.click(/>csv — CSV/)),
    values: { csv: 'netrc' },
    outcome: (page) => new URL(page.url()).pathname,
    expected: '/library/netrc.html',
  };
}

export async function realScenarios(): Promise<Scenario[]> {
  return [...(await wikiScenarios()), await docsScenario(), ...(await todoScenarios())];
}
