// What the actions on a run's files have in common.
import { type Failure, fail, failure, type Result } from '../result';
import { quote } from '../text';
import type { Report, RunFiles } from './action';

export function noSuchFile({ names }: RunFiles): Result<never> {
  return failure(
    'not_found',
    names.length
      ? `There is no such file. The files are: ${names.map((name) => quote(name, 200)).join(', ')}.`
      : 'No file is attached to this task. Ask the user to attach one.',
  );
}

/** For the exfiltration check, a message that quotes files is text of the sites that they came from. */
export function fileSources(files: RunFiles, names: string[]): Report['sources'] {
  const hosts = files.sourcesOf(...names);
  return hosts.length > 0 ? [{ hosts }] : [];
}

/** A failure that may quote the files. The gate stores its `sources` with it. */
export function fileFailure(why: Failure, files: RunFiles, names: string[]): Result<never> {
  return fail({ ...why, sources: fileSources(files, names) });
}

/** Tables are saved as CSV, whatever ending the model has given. */
export function csvName(name: string): string {
  return /\.csv$/i.test(name) ? name : `${name.replace(/\.(tsv|xlsx)$/i, '')}.csv`;
}
