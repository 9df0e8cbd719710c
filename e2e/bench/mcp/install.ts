import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { PROJECT_ROOT } from '../../../scripts/setup/cache';
import { installedNpmFixture } from '../../../scripts/setup/fixtures';
import { freePort } from '../../../scripts/setup/listen';
import { withTemporaryFolder } from '../../../scripts/setup/temporary';
import { startApp } from '../../harness/app';
import { table } from '../report';

const INSPECTOR = '2.19.0';

async function packed(folder: string) {
  const { stdout } = await execa('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: PROJECT_ROOT });
  return join(folder, stdout.trim());
}

/** Installs the server outside the checkout, and has MCP Inspector's command line open a page through it. */
export async function installSection() {
  const inspector = await installedNpmFixture('@modelcontextprotocol/inspector', INSPECTOR);
  const app = await startApp();
  const mcp = { enabled: true, port: await freePort(), token: crypto.randomUUID() };
  await app.configure({ mcp });
  const rows = await withTemporaryFolder(async (folder) => {
    const sources = { 'A tarball': await packed(folder), 'A git URL': `git+${pathToFileURL(PROJECT_ROOT)}` };
    const rows = [];
    for (const [name, source] of Object.entries(sources)) {
      const prefix = join(folder, name);
      await mkdir(prefix);
      await execa('npm', ['install', '--prefix', prefix, '--no-audit', '--no-fund', source], { cwd: prefix });
      const inspect = async (...args: string[]) => {
        const server = join(prefix, 'node_modules', '.bin', 'tabhand-mcp');
        const env = ['-e', `TABHAND_MCP_TOKEN=${mcp.token}`, '-e', `TABHAND_MCP_PORT=${mcp.port}`];
        const command = [
          join(inspector, 'clients/launcher/build/index.js'),
          '--cli',
          server,
          ...env,
          '--method',
          ...args,
        ];
        return JSON.parse((await execa(process.execPath, command, { cwd: prefix, env: { HOME: prefix } })).stdout);
      };
      const { tools } = await inspect('tools/list');
      const action = JSON.stringify([{ open_tab: { url: app.sites.page(`<h1>Installed from: ${name}</h1>`) } }]);
      const { content } = await inspect('tools/call', '--tool-name', 'act', '--tool-arg', `action=${action}`);
      if (!content[0].text.includes(`Installed from: ${name}`)) throw new Error(content[0].text);
      rows.push([name, tools.length, 'yes']);
    }
    return rows;
  }).finally(app.close);
  return table([['Installed from', 'Tools listed', 'Opened and read a page'], ...rows]);
}
