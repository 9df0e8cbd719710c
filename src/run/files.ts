import type { RunFiles } from '../actions/action';
import { attachedSource } from '../policy/site-pairs';
import { hostOf } from '../url';
import type { FileInfo } from './events';
import type { Run } from './run';

function sourcesOfFile({ name, origin, sources = [] }: FileInfo): string[] {
  return origin === 'attached' ? [attachedSource(name)] : sources;
}

export function runFiles({ log, store }: Pick<Run, 'log' | 'store'>): RunFiles {
  const sourcesOf = (...names: string[]): string[] => [
    ...new Set(log.state.files.filter(({ name }) => names.includes(name)).flatMap(sourcesOfFile)),
  ];
  return {
    get names(): string[] {
      return log.state.files.map(({ name }) => name);
    },
    sourcesOf,
    read: (name) => store.readFile(name),
    async save(file, from = []): Promise<void> {
      await store.saveFile(file);
      const sources = [...new Set([...sourcesOf(file.name), ...from.map((source) => hostOf(source) || source)])];
      log.record({ type: 'file_added', file: { name: file.name, size: file.size, origin: 'saved', sources } });
    },
  };
}
