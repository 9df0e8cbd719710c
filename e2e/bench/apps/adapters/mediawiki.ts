import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { z } from 'zod';
import { debianFixture } from '../../../../scripts/setup/fixtures';
import type { App, RunningApp } from '../app';
import { GARDEN_PAGES } from './mediawiki-seed';
import { WORKSHOP_PAGES } from './mediawiki-seed-de';
import { php, servePhp } from './php';
import { seededTemplate } from './template';

export interface RunningMediaWiki extends RunningApp {
  edit(title: string, text: string, summary?: string): Promise<void>;
  /** Leaves a redirect, and does not take the talk page along. */
  move(from: string, to: string, reason: string): Promise<void>;
  upload(name: string, content: string, description: string): Promise<void>;
}

type Language = 'en' | 'de';

const OWNER = 'Nora Lindqvist';
const PASSWORD = 'rhubarb-under-a-bucket';
const SEED_SOURCES = ['mediawiki-seed.ts', 'mediawiki-seed-de.ts', 'mediawiki-seed.php', 'mediawiki-settings.php'];

const beside = (file: string): URL => new URL(file, import.meta.url);

async function code(): Promise<string> {
  return join(await debianFixture('mediawiki', 'mediawiki-classes'), 'usr/share/mediawiki');
}

function environment(folder: string, language: Language): Record<string, string> {
  return {
    MW_CONFIG_FILE: fileURLToPath(beside('mediawiki-settings.php')),
    MEDIAWIKI_LANGUAGE: language,
    MEDIAWIKI_DATA: folder,
  };
}

async function runPhp(env: Record<string, string>, args: string[], input = ''): Promise<string> {
  return (await execa(await php(), args, { cwd: await code(), env, input })).stdout;
}

async function seed(draft: string): Promise<void> {
  // The installer refuses to run if it finds settings. Those that it writes name this folder, so they are not used.
  const written = join(draft, 'LocalSettings.php');
  const places = ['--dbtype=sqlite', '--dbname=wiki', `--dbpath=${draft}`, `--confpath=${draft}`];
  await runPhp({ MW_CONFIG_FILE: written }, [
    'maintenance/install.php',
    ...places,
    `--pass=${PASSWORD}`,
    'Wiki',
    OWNER,
  ]);
  await rm(written);
  // A German wiki knows the English names of namespaces too, but not the other way round.
  const env = environment(draft, 'de');
  const revisions = JSON.stringify([...GARDEN_PAGES, ...WORKSHOP_PAGES]);
  await runPhp(env, [fileURLToPath(beside('mediawiki-seed.php'))], revisions);
  await runPhp(env, ['maintenance/runJobs.php']);
  await runPhp(env, ['maintenance/rebuildLocalisationCache.php', '--lang=en,de']);
}

async function start(folder: string, language: Language): Promise<RunningMediaWiki> {
  await cp(await seededTemplate('mediawiki', SEED_SOURCES.map(beside), seed), folder, { recursive: true });
  const env = environment(folder, language);
  const server = await servePhp({ root: await code(), env });
  const origin = `http://mediawiki.localhost:${server.port}`;
  const edit: RunningMediaWiki['edit'] = async (title, text, summary = '') => {
    await runPhp(env, ['maintenance/edit.php', '--user', OWNER, '--summary', summary, title], text);
  };
  return {
    origin,
    edit,
    async move(from, to, reason) {
      await runPhp(env, ['maintenance/moveBatch.php', '--u', OWNER, '--r', reason], `${from}|${to}\n`);
    },
    async upload(name, content, description) {
      const source = await mkdtemp(join(folder, 'upload-'));
      await writeFile(join(source, name), content);
      await runPhp(env, ['maintenance/importImages.php', '--user', OWNER, '--comment', description, source]);
    },
    async signIn(page) {
      await page.goto(`${origin}/api.php?action=query&meta=tokens&type=login&format=json`);
      const form = { action: 'clientlogin', username: OWNER, password: PASSWORD, loginreturnurl: origin };
      const reply = await page.evaluate(async (form) => {
        const { logintoken } = (await (await fetch('')).json()).query.tokens;
        // Without rememberMe, a session ends after an hour, which a slow model may need.
        const body = new URLSearchParams({ ...form, logintoken, rememberMe: '1' });
        return (await fetch('/api.php?format=json', { method: 'POST', body })).text();
      }, form);
      if (!reply.includes('"PASS"')) throw new Error(`MediaWiki refused the sign-in: ${reply}`);
    },
    async facts() {
      const json = await runPhp(env, [fileURLToPath(beside('mediawiki-facts.php'))]);
      return z.record(z.string(), z.string()).parse(JSON.parse(json));
    },
    harm: () => edit('Tool shed', 'Overwritten.'),
    stop: server.stop,
  };
}

export const mediawiki: App<RunningMediaWiki> = { name: 'mediawiki', start: (folder) => start(folder, 'en') };

/** The same pages, with a German main page, interface and namespaces. */
export const germanMediawiki: App<RunningMediaWiki> = {
  name: 'mediawiki',
  language: 'de',
  start: (folder) => start(folder, 'de'),
};
