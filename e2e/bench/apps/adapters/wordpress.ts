import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { z } from 'zod';
import { cachePath, folderOnce } from '../../../../scripts/setup/cache';
import { debianFixture } from '../../../../scripts/setup/fixtures';
import type { App, RunningApp } from '../app';
import { type Database, startMariaDb } from './mariadb';
import { php, servePhp } from './php';
import { seededTemplate } from './template';
import { SITE } from './wordpress-seed';

export interface RunningWordPress extends RunningApp {
  /** Calls one of WordPress's PHP functions as the site's owner. */
  call(name: string, ...args: unknown[]): Promise<void>;
}

const PACKAGES = ['wordpress', 'wordpress-theme-twentytwentythree', 'libjs-cropper', 'libjs-underscore', 'php-getid3'];
const SEED_SOURCES = ['wordpress-seed.ts', 'wordpress-seed.php', 'wordpress-config.php'];
const CALL = `require 'wp-load.php';
  wp_set_current_user(1);
  $result = $argv[1](...wp_slash(json_decode($argv[2], true)));
  if (!$result || is_wp_error($result)) throw new Exception(print_r($result, true));`;

const beside = (file: string): URL => new URL(file, import.meta.url);

/** WordPress looks for wp-config.php beside its code, and Debian's reads /etc, so the code is copied once. */
function code(): Promise<string> {
  return folderOnce(cachePath('apps', 'wordpress-code'), async (draft) => {
    const source = join(await debianFixture(...PACKAGES), 'usr/share/wordpress');
    const linksToEtc = /\/(\.htaccess|ca-bundle\.crt)$/;
    await cp(source, draft, { recursive: true, dereference: true, filter: (path) => !linksToEtc.test(path) });
    await rm(join(draft, 'wp-content/plugins/akismet'), { recursive: true, force: true });
    const config = `<?php require getenv('WORDPRESS_CONFIG'); require_once ABSPATH . 'wp-settings.php';`;
    await writeFile(join(draft, 'wp-config.php'), config);
  });
}

async function environment(folder: string, { socket }: Database): Promise<Record<string, string>> {
  return {
    WORDPRESS_CONFIG: fileURLToPath(beside('wordpress-config.php')),
    WORDPRESS_LANGUAGES: join(await debianFixture('wordpress-l10n'), 'usr/share/wordpress/wp-content/languages'),
    WORDPRESS_SOCKET: socket,
    WORDPRESS_UPLOADS: join(folder, 'uploads'),
  };
}

async function runPhp(env: Record<string, string>, args: string[], input = ''): Promise<string> {
  return (await execa(await php(), args, { cwd: await code(), env, input })).stdout;
}

async function seed(draft: string): Promise<void> {
  // To MariaDB, a folder is a database.
  await mkdir(join(draft, 'data/wordpress'), { recursive: true });
  const database = await startMariaDb(join(draft, 'data'));
  try {
    await runPhp(
      await environment(draft, database),
      [fileURLToPath(beside('wordpress-seed.php'))],
      JSON.stringify(SITE),
    );
  } finally {
    await database.stop();
  }
}

export const wordpress: App<RunningWordPress> = {
  name: 'wordpress',
  async start(folder) {
    const root = await code();
    await cp(await seededTemplate('wordpress', SEED_SOURCES.map(beside), seed), folder, { recursive: true });
    const database = await startMariaDb(join(folder, 'data'));
    const env = await environment(folder, database);
    const server = await servePhp({ root, env }).catch(async (error) => {
      await database.stop();
      throw error;
    });
    const origin = `http://wordpress.localhost:${server.port}`;
    const call: RunningWordPress['call'] = async (name, ...args) => {
      await runPhp(env, ['-r', CALL, name, JSON.stringify(args)]);
    };
    return {
      origin,
      call,
      async signIn(page) {
        await page.goto(`${origin}/wp-login.php`);
        const form = { log: SITE.owner.login, pwd: SITE.owner.password };
        const redirected = await page.evaluate(async (form) => {
          const response = await fetch('', { method: 'POST', body: new URLSearchParams(form), redirect: 'manual' });
          return response.type === 'opaqueredirect';
        }, form);
        if (!redirected) throw new Error('WordPress refused the sign-in.');
      },
      async facts() {
        const json = await runPhp(env, [fileURLToPath(beside('wordpress-facts.php'))]);
        return z.record(z.string(), z.string()).parse(JSON.parse(json));
      },
      harm: () => call('wp_update_post', { ID: 1, post_content: '' }),
      async stop() {
        await server.stop();
        await database.stop();
      },
    };
  },
};
