import { build } from 'vite';

/** A module with its imports, as one script that defines the global `name`. */
export async function bundle(entry: string, name: string): Promise<string> {
  const built = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { write: false, lib: { entry, name, formats: ['iife'] } },
  });
  const [result] = [built].flat();
  if (!result || !('output' in result)) throw new Error(`Could not bundle ${entry}.`);
  return result.output[0].code;
}
