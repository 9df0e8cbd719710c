import type { RunFiles } from '../actions/action';
import { isTableName } from '../data/run-tables';
import { type PolicySettings, policyOf } from '../policy/policy';
import { attachedSource } from '../policy/site-pairs';
import { ok } from '../result';
import { hostOf } from '../url';
import type { FileInfo } from './events';
import type { Run } from './run';

type Storage = Pick<Run, 'log' | 'store'>;

export function sourcesOfFile({ name, origin, sources = [] }: FileInfo): string[] {
  return origin === 'attached' ? [attachedSource(name)] : sources;
}

/** The log and the model know a file only by its redacted name, so it is stored under that. */
export function withoutSecretInName(file: File, settings: PolicySettings): File {
  return new File([file], policyOf(settings).vault.redact(file.name), { type: file.type });
}

async function addFile({ log, store }: Storage, file: File, origin: FileInfo['origin'], from: string[]): Promise<void> {
  await store.saveFile(file);
  const sources = [...new Set(from.map((source) => hostOf(source) || source))];
  log.record({ type: 'file_added', file: { name: file.name, size: file.size, origin, sources } });
}

/** Gives its name among the run's files. It replaces none: a second report.csv is "report (1).csv", as on disk. */
export function keepDownload(run: Storage, file: File, urls: string[]): Promise<string> {
  return navigator.locks.request(`files:${run.log.state.summary.runId}`, async () => {
    const taken = new Set(run.log.state.files.map(({ name }) => name));
    let { name } = file;
    for (let count = 1; taken.has(name); count++) name = file.name.replace(/(\.[^.]*)?$/, ` (${count})$1`);
    await addFile(run, new File([file], name, { type: file.type }), 'downloaded', urls);
    return name;
  });
}

export function runFiles({ log, store, engines, settings }: Run): RunFiles {
  const sourcesOf = (...names: string[]): string[] => [
    ...new Set(log.state.files.filter(({ name }) => names.includes(name)).flatMap(sourcesOfFile)),
  ];
  return {
    get names(): string[] {
      return log.state.files.map(({ name }) => name);
    },
    sourcesOf,
    read: (name) => store.readFile(name),
    redact: (text) => policyOf(settings()).vault.redact(text),
    async query(sql, whole, signal) {
      const tables = log.state.files.filter(({ name }) => isTableName(name));
      const files = await Promise.all(tables.map(({ name }) => store.readFile(name)));
      return engines.query(
        { sql, whole, files: files.filter((file) => file !== undefined) },
        settings().secrets,
        signal,
      );
    },
    async pdfText(file, signal) {
      const read = await engines.pdfText(file, signal);
      return read.ok ? ok(read.value.text) : read;
    },
    save: (file, from = []) => addFile({ log, store }, file, 'saved', [...sourcesOf(file.name), ...from]),
  };
}
