import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { debianFixture, npmFixture, pypiFixture } from '../../../scripts/setup/fixtures';
import { debianProgram } from '../../../scripts/setup/programs';
import { type Server, serve } from '../serve';

// Each app starts afresh in an empty folder. Those with accounts have the user `admin` with this password.
export const PASSWORD = 'admin';

const php = (): Promise<string> => debianProgram('php', ['php-cli', 'php-xml']);

const DOKUWIKI_LIBRARIES = ['libjs-jquery', 'libjs-jquery-cookie', 'libjs-jquery-ui', 'libphp-simplepie', 'php-geshi'];

export async function startDokuWiki(folder: string): Promise<Server> {
  const root = await debianFixture('dokuwiki', ...DOKUWIKI_LIBRARIES, 'php-phpseclib', 'php-random-compat');
  await cp(root, folder, { recursive: true, verbatimSymlinks: true });
  const site = join(folder, 'usr/share/dokuwiki');
  const conf = join(folder, 'etc/dokuwiki');

  // Debian's package names its system folders outright.
  const naming = await execa('grep', ['-rlE', "'/(usr/share|etc/dokuwiki|var/lib)", site, conf, '--include=*.php']);
  for (const file of naming.stdout.split('\n')) {
    const code = (await readFile(file, 'utf8')).replace(/\$vendorDir \. (?='\/usr)/g, '');
    await writeFile(file, code.replace(/'(?=\/(?:usr\/share|etc\/dokuwiki|var\/lib))/g, `'${folder}`));
  }
  for (const part of ['tpl', 'plugins']) {
    await rm(join(site, 'lib', part));
    await cp(join(folder, 'var/lib/dokuwiki/lib', part), join(site, 'lib', part), { recursive: true });
  }

  const hash = createHash('md5').update(PASSWORD).digest('hex');
  const files = {
    'local.php':
      "<?php $conf['useacl']=1; $conf['superuser']='@admin'; $conf['subscribers']=1; $conf['updatecheck']=0;",
    'acl.auth.php': '* @ALL 1\n* @user 8\n',
    'users.auth.php': `admin:${hash}:Admin:admin@wiki.test:admin,user\nguest:${hash}:Guest:guest@wiki.test:user\n`,
  };
  for (const [name, content] of Object.entries(files)) {
    await rm(join(conf, name), { force: true });
    await writeFile(join(conf, name), content);
  }
  await writeFile(join(folder, 'var/lib/dokuwiki/data/pages/start.txt'), '====== Notes ======\nSee [[wiki:syntax]].\n');
  return serve(await php(), (port) => ['-d', 'display_errors=0', '-S', `127.0.0.1:${port}`, '-t', site]);
}

export async function startTiddlyWiki(folder: string, language: 'en-GB' | 'zh-Hans'): Promise<Server> {
  const program = join(await npmFixture('tiddlywiki', '5.3.6'), 'tiddlywiki.js');
  const info = { themes: ['tiddlywiki/vanilla'], languages: language === 'en-GB' ? [] : [language] };
  const tiddlers = [
    { title: '$:/language', text: `$:/languages/${language}` },
    { title: '$:/DefaultTiddlers', text: 'Groceries' },
    { title: 'Groceries', tags: 'Home', text: 'Milk and bread', modified: '20240101000000000' },
  ];
  await mkdir(join(folder, 'tiddlers'));
  await writeFile(join(folder, 'tiddlywiki.info'), JSON.stringify(info));
  await writeFile(join(folder, 'tiddlers/seed.json'), JSON.stringify(tiddlers));
  return serve(process.execPath, (port) => [program, folder, '--listen', `port=${port}`]);
}

export async function startTodoMvc(): Promise<Server> {
  const examples = join(await npmFixture('todomvc', '0.1.1'), 'examples');
  return serve(await php(), (port) => ['-S', `127.0.0.1:${port}`, '-t', examples]);
}

export async function startDjangoAdmin(folder: string, language: 'en-us' | 'zh-hans'): Promise<Server> {
  const packages = [pypiFixture('django', '4.2.16'), pypiFixture('asgiref', '3.8.1'), pypiFixture('sqlparse', '0.5.1')];
  const env = { PYTHONPATH: (await Promise.all(packages)).join(delimiter), DJANGO_SUPERUSER_PASSWORD: PASSWORD };
  const python = execa({ cwd: folder, env });
  await python('python3', ['-m', 'django', 'startproject', 'shop', '.']);
  await writeFile(join(folder, 'shop/settings.py'), `\nLANGUAGE_CODE = '${language}'\n`, { flag: 'a' });
  await python('python3', ['manage.py', 'migrate']);
  for (const name of ['admin', 'guest']) {
    await python('python3', [
      'manage.py',
      'createsuperuser',
      '--noinput',
      '--username',
      name,
      '--email',
      'a@shop.test',
    ]);
  }
  return serve('python3', (port) => ['manage.py', 'runserver', '--noreload', `${port}`], { cwd: folder, env });
}

export async function startRoundup(folder: string): Promise<Server> {
  const root = await pypiFixture('roundup', '2.4.0');
  const options = { cwd: folder, env: { PYTHONPATH: root }, stdin: 'ignore' } as const;
  const admin = (...args: string[]): Promise<unknown> =>
    execa('python3', [join(root, 'bin/roundup-admin'), '-i', 'tracker', ...args], options);
  const settings = 'tracker_web=http://127.0.0.1/bugs/,mail_domain=bugs.test,mail_host=localhost,mail_debug=mail.log';
  await admin('install', 'classic', 'anydbm', settings);
  await admin('initialise', PASSWORD);
  await admin('create', 'issue', 'title=Printer jams', 'priority=3');
  await admin('create', 'user', 'username=guest', 'roles=User');
  const config = await readFile(join(folder, 'tracker/config.ini'), 'utf8');
  const args = (port: number): string[] => {
    // The tracker builds its links from its configured address.
    writeFileSync(join(folder, 'tracker/config.ini'), config.replace('127.0.0.1/bugs', `127.0.0.1:${port}/bugs`));
    return ['-c', ROUNDUP_SERVER, `${port}`];
  };
  return serve('python3', args, options);
}

const ROUNDUP_SERVER = `
import socketserver, sys
from wsgiref.simple_server import WSGIServer, make_server
from wsgiref.util import shift_path_info
from roundup.cgi.wsgi_handler import RequestDispatcher
class Server(socketserver.ThreadingMixIn, WSGIServer): pass
tracker = RequestDispatcher('tracker')
def app(environ, respond):
    shift_path_info(environ)
    return tracker(environ, respond)
make_server('127.0.0.1', int(sys.argv[1]), app, Server).serve_forever()
`;

/** Every visitor is an administrator. */
export async function startTrac(folder: string): Promise<Server> {
  const versions = { trac: '1.6', jinja2: '3.1.4', markupsafe: '2.1.5', setuptools: '69.5.1' };
  const packages = await Promise.all(Object.entries(versions).map(([name, version]) => pypiFixture(name, version)));
  const options = { cwd: folder, env: { PYTHONPATH: packages.join(delimiter) }, stdin: 'ignore' } as const;
  const admin = (...args: string[]): Promise<unknown> =>
    execa('python3', ['-m', 'trac.admin.console', 'project', ...args], options);
  await admin('initenv', 'Project', 'sqlite:db/trac.db');
  await admin('permission', 'add', 'anonymous', 'TRAC_ADMIN');
  return serve(
    'python3',
    (port) => ['-m', 'trac.web.standalone', '-s', '-b', '127.0.0.1', '-p', `${port}`, 'project'],
    options,
  );
}
