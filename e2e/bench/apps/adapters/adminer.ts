import { cp, mkdir, readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { z } from 'zod';
import { cachePath, folderOnce } from '../../../../scripts/setup/cache';
import { debianFixture } from '../../../../scripts/setup/fixtures';
import type { App, Facts, RunningApp } from '../app';
import { SEED } from './adminer-seed';
import { php, servePhp } from './php';
import { seededTemplate } from './template';

export interface RunningAdminer extends RunningApp {
  run(...statements: string[]): Promise<void>;
}

const DATABASE = 'wholesale.db';

/** The page that lists the tables. Other pages add a parameter, such as `&select=orders`. */
export const DATABASE_PATH = `/?sqlite=&username=&db=${DATABASE}`;

const Results = z.array(z.array(z.record(z.string(), z.string().nullable())));

const beside = (name: string): URL => new URL(name, import.meta.url);

/** Adminer 4.8 on the SQLite database of a wholesaler of bicycle parts. */
export const adminer: App<RunningAdminer> = {
  name: 'adminer',
  async start(folder) {
    const program = await install();
    const template = await seededTemplate('adminer', [beside('adminer-seed.ts')], (draft) => query(draft, SEED));
    const [data, temporary] = [join(folder, 'data'), join(folder, 'tmp')];
    await cp(template, data, { recursive: true });
    await mkdir(temporary);
    const router = fileURLToPath(beside('adminer-site.php'));
    const { port, stop } = await servePhp({
      root: data,
      router,
      env: { ADMINER_PROGRAM: program },
      ini: {
        // Adminer opens any SQLite file whose path it is given.
        open_basedir: [folder, program, router].join(':'),
        'session.save_path': temporary,
        upload_tmp_dir: temporary,
      },
    });
    const origin = `http://adminer.localhost:${port}`;
    const run: RunningAdminer['run'] = async (...statements) => void (await query(data, statements));
    return {
      origin,
      async signIn(page) {
        await page.goto(origin + DATABASE_PATH);
        await Promise.all([page.waitForNavigation(), page.click('input[type=submit][value=Login]')]);
      },
      facts: () => factsIn(data),
      harm: () => run('DELETE FROM suppliers WHERE id = 2'),
      run,
      stop,
    };
  },
};

/** Built with the SQLite driver alone, so that its login form cannot reach a database server. */
async function install(): Promise<string> {
  const folder = await folderOnce(cachePath('apps', 'adminer-sqlite'), async (draft) => {
    const compiler = join(await debianFixture('adminer'), 'usr/share/adminer/compile.php');
    await execa(await php(), [compiler, 'sqlite'], { cwd: draft });
    const [built] = await readdir(draft);
    await rename(join(draft, built), join(draft, 'adminer.php'));
  });
  return join(folder, 'adminer.php');
}

async function query(data: string, statements: string[]): Promise<z.infer<typeof Results>> {
  const args = [fileURLToPath(beside('adminer-query.php')), join(data, DATABASE)];
  const { stdout } = await execa(await php(), args, { input: JSON.stringify(statements) });
  return Results.parse(JSON.parse(stdout));
}

/** `orders/1042/status`: a row goes by its first column, which is the primary key of every seeded table. */
async function factsIn(data: string): Promise<Facts> {
  const facts: Facts = { files: (await readdir(data)).sort().join(' ') };
  const [schema] = await query(data, ["SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"]);
  for (const { name, sql } of schema) facts[`schema/${keyPart(name)}`] = String(sql);
  const tables = schema.filter(({ type }) => type === 'table').map(({ name }) => String(name));
  const contents = await query(
    data,
    tables.map((table) => `SELECT * FROM "${table.replaceAll('"', '""')}"`),
  );
  for (const [at, table] of tables.entries()) {
    for (const row of contents[at]) {
      const [[, key], ...fields] = Object.entries(row);
      for (const [column, value] of fields) facts[[table, key, column].map(keyPart).join('/')] = value ?? 'NULL';
    }
  }
  return facts;
}

function keyPart(name: string | null): string {
  return encodeURIComponent(String(name));
}
