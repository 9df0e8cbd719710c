import { join } from 'node:path';
import { execa } from 'execa';
import { PROJECT_ROOT } from './cache';

/** Builds the extension as `npm run build` does, and returns its folder. */
export async function buildExtension(outDir: string = join(PROJECT_ROOT, 'dist')): Promise<string> {
  await execa('vite', ['build', '--outDir', outDir, '--emptyOutDir'], {
    cwd: PROJECT_ROOT,
    preferLocal: true,
    env: { NODE_ENV: 'production' },
  });
  return outDir;
}
