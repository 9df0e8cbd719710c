import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Zippable, zipSync } from 'fflate';
import packageJson from '../package.json' with { type: 'json' };
import { buildExtension } from './setup/build';
import { PROJECT_ROOT } from './setup/cache';

// Usage: npm run package [-- FOLDER]

/** A fixed date, so that the same sources give the same bytes. */
const ZIP_DATE = '2026-01-01T00:00:00';

async function zipOf(folder: string): Promise<Uint8Array> {
  const entries: Zippable = {
    LICENSE: await readFile(join(PROJECT_ROOT, 'LICENSE')),
    'PRIVACY.md': await readFile(join(PROJECT_ROOT, 'docs/privacy.md')),
  };
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    const path = join(folder, name);
    if ((await stat(path)).isFile()) entries[name.replaceAll('\\', '/')] = await readFile(path);
  }
  return zipSync(entries, { level: 9, mtime: ZIP_DATE });
}

const destination = process.argv[2] ? resolve(process.env.INIT_CWD ?? '', process.argv[2]) : PROJECT_ROOT;
const zipPath = join(destination, `${packageJson.name}-${packageJson.version}.zip`);
// dist/ may hold a development build, and a browser may be running from it.
const build = await mkdtemp(join(tmpdir(), 'tabhand-package-'));
try {
  const zip = await zipOf(await buildExtension(build));
  await mkdir(destination, { recursive: true });
  await writeFile(zipPath, zip);
  console.log(`Wrote ${zipPath} (${Math.ceil(zip.length / 1024)} KB).`);
} finally {
  await rm(build, { recursive: true });
}
