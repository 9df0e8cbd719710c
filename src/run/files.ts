import type { RunFiles } from '../actions/action';
import { isTableName } from '../data/run-tables';
import { policyOf } from '../policy/policy';
import { attachedSource } from '../policy/site-pairs';
import { ok } from '../result';
import { hostOf } from '../url';
import type { FileInfo } from './events';
import type { Run } from './run';

export function sourcesOfFile({ name, origin, sources = [] }: FileInfo): string[] {
  return origin === 'attached' ? [attachedSource(name)] : sources;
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
    async save(file, from = []): Promise<void> {
      await store.saveFile(file);
      const sources = [...new Set([...sourcesOf(file.name), ...from.map((source) => hostOf(source) || source)])];
      log.record({ type: 'file_added', file: { name: file.name, size: file.size, origin: 'saved', sources } });
    },
  };
}
