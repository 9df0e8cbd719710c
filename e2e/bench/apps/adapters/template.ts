import { readFile } from 'node:fs/promises';
import { cachePath, folderOnce } from '../../../../scripts/setup/cache';
import { hashText } from '../../../../src/text';

/** The folder of an app's seeded data. It is made anew when one of the source files that shape it changes. */
export async function seededTemplate(
  name: string,
  sources: URL[],
  seed: (draft: string) => Promise<unknown>,
): Promise<string> {
  const texts = await Promise.all(sources.map((source) => readFile(source, 'utf8')));
  return folderOnce(cachePath('apps', `${name}-${hashText(texts.join())}`), seed);
}
