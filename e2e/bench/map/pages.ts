import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { debianFixture, npmFixture } from '../../../scripts/setup/fixtures';
import type { App } from '../../harness/app';
import { startDokuWiki, startTiddlyWiki } from '../approvals/apps';

export interface BenchPage {
  name: string;
  url: string;
  /** An expression that is true once the page has drawn itself. */
  ready?: string;
}

export async function startRealPages({ sites }: App) {
  const [python, postgres, todomvc] = await Promise.all([
    debianFixture('python3.11-doc', 'libjs-sphinxdoc', 'libjs-jquery', 'libjs-underscore'),
    debianFixture('postgresql-doc-15'),
    npmFixture('todomvc', '0.1.1'),
  ]);
  const folders = await Promise.all([0, 1].map(() => mkdtemp(join(tmpdir(), 'tabhand-bench-'))));
  const doku = await startDokuWiki(folders[0]);
  const tiddly = await startTiddlyWiki(folders[1], 'en-GB');
  const pythonUrl = sites.folder('python.test/', join(python, 'usr/share/doc/python3.11/html'));
  const postgresUrl = sites.folder('postgres.test/', join(postgres, 'usr/share/doc/postgresql-doc-15/html'));
  const pages: BenchPage[] = [
    ...['library/stdtypes', 'genindex-all', 'library/functions', 'library/index'].map((path) => ({
      name: `Python ${path}`,
      url: `${pythonUrl}${path}.html`,
    })),
    ...['sql-keywords-appendix', 'functions-string'].map((path) => ({
      name: `PostgreSQL ${path}`,
      url: `${postgresUrl}${path}.html`,
    })),
    { name: 'DokuWiki syntax', url: `${doku.origin}/doku.php?id=wiki:syntax` },
    {
      name: 'TiddlyWiki control panel',
      url: `${tiddly.origin}/#:Groceries%20%24%3A%2FControlPanel`,
      ready: '!!document.querySelector(".tc-tiddler-frame")',
    },
    {
      name: 'TodoMVC React',
      url: `${sites.folder('todo.test/', join(todomvc, 'examples'))}react/index.html`,
      ready: '!!document.querySelector("input")',
    },
  ];
  async function stop() {
    doku.stop();
    tiddly.stop();
    await Promise.all(folders.map((folder) => rm(folder, { recursive: true, maxRetries: 3 })));
  }
  return { pages, stop };
}

/** A list of orders with about this many elements. */
export function ordersPage({ sites }: App, elements: number): BenchPage {
  const row = (at: number) =>
    `<tr><td><input type=checkbox aria-label=Pick><td><a href="/orders/${at}">Order ${at}</a><td>Customer ${at % 97}<td><span>Open</span><td><button>Edit</button>`;
  const rows = Array.from({ length: elements / 10 }, (_, at) => row(at));
  return {
    name: `${elements} elements`,
    url: sites.page(`<h1>Orders</h1><table style="width:100%;table-layout:fixed">${rows.join('')}</table>`),
  };
}
