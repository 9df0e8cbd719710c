import { mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import which from 'which';
import { installDebianPackages } from './programs';
import { confirm, hasTerminal } from './terminal';

vi.mock('./terminal');

describe.skipIf(process.platform === 'win32')('installing Debian packages', () => {
  const INSTALL = expect.stringMatching(/^apt-get .* install --yes .* php sqlite3$/);
  const UPDATE = expect.stringMatching(/^apt-get .* update$/);
  const MANUAL = 'Run this, and try again: sudo apt-get install php sqlite3';
  let bin: string;

  const standIn = (name, script) => writeFile(join(bin, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  const calls = async () => (await readFile(join(bin, 'calls'), 'utf8')).split('\n').filter(Boolean);
  const install = () => installDebianPackages(['php', 'sqlite3']);

  beforeEach(async () => {
    bin = await mkdtemp(join(tmpdir(), 'tabhand-programs-'));
    await writeFile(join(bin, 'calls'), '');
    await symlink(await which('env'), join(bin, 'env'));
    await standIn('apt-get', 'echo apt-get "$@" >> "$PATH/calls"');
    await standIn('sudo', 'echo sudo >> "$PATH/calls"; exec "$@"');
    vi.stubEnv('PATH', bin);
    vi.spyOn(process, 'getuid').mockReturnValue(1000);
    vi.spyOn(console, 'error').mockImplementation(() => {});
    vi.mocked(hasTerminal).mockReturnValue(true);
    vi.mocked(confirm).mockReset().mockResolvedValue(true);
  });

  afterEach(async () => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
    await rm(bin, { recursive: true });
  });

  it('uses sudo after a yes', async () => {
    await install();
    expect(confirm).toHaveBeenCalledExactlyOnceWith('Install php, sqlite3 with sudo apt-get?');
    expect(await calls()).toEqual(['sudo', UPDATE, 'sudo', INSTALL]);
  });

  it('runs nothing after a no, and names the command', async () => {
    vi.mocked(confirm).mockResolvedValue(false);
    await expect(install()).rejects.toThrow(MANUAL);
    expect(await calls()).toEqual([]);
  });

  it('neither asks nor runs anything without a terminal', async () => {
    vi.mocked(hasTerminal).mockReturnValue(false);
    await expect(install()).rejects.toThrow(MANUAL);
    expect(confirm).not.toHaveBeenCalled();
    expect(await calls()).toEqual([]);
  });

  it('needs no sudo and no question as root', async () => {
    vi.mocked(process.getuid).mockReturnValue(0);
    await install();
    expect(confirm).not.toHaveBeenCalled();
    expect(await calls()).toEqual([UPDATE, INSTALL]);
  });

  it('names the packages on a system without apt-get', async () => {
    await rm(join(bin, 'apt-get'));
    await expect(install()).rejects.toThrow('Install what Debian calls php, sqlite3');
  });
});
