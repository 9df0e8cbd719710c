import { execa } from 'execa';
import { debianProgram, installDebianPackages } from '../../../../scripts/setup/programs';
import { type Server, serve } from '../../serve';

/** A module that one of the apps needs, and the Debian package that brings it. */
const MODULES = {
  curl: 'php-curl',
  gd: 'php-gd',
  intl: 'php-intl',
  mbstring: 'php-mbstring',
  mysqli: 'php-mysql',
  sqlite3: 'php-sqlite3',
  xml: 'php-xml',
};

let installed: Promise<string> | undefined;

/** The path of a PHP that has every module that the apps need. */
export function php(): Promise<string> {
  installed ??= install();
  return installed;
}

async function install(): Promise<string> {
  const program = await debianProgram('php', ['php-cli', ...Object.values(MODULES)]);
  const { stdout: present } = await execa(program, ['-m'], { lines: true });
  const missing = Object.entries(MODULES).flatMap(([module, from]) => (present.includes(module) ? [] : from));
  if (missing.length > 0) await installDebianPackages(missing);
  return program;
}

export interface PhpSite {
  root: string;
  /** A script that sees every request first. */
  router?: string;
  env?: Record<string, string>;
  ini?: Record<string, string>;
}

export async function servePhp({ root, router, env, ini }: PhpSite): Promise<Server> {
  const settings = Object.entries({ 'opcache.enable_cli': '1', display_errors: '0', ...ini });
  const flags = settings.flatMap(([name, value]) => ['-d', `${name}=${value}`]);
  return serve(await php(), (port) => [...flags, '-S', `127.0.0.1:${port}`, '-t', root, ...(router ? [router] : [])], {
    env: { PHP_CLI_SERVER_WORKERS: '3', ...env },
  });
}
