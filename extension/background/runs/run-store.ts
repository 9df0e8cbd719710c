import type { RunStore } from '../../../src/agent/run';
import type { RunLog } from '../../../src/agent/run-log';
import { notice } from '../../../src/notice';
import type { Reading } from '../../../src/safety/carried-text';
import { saveExchange } from '../../storage/exchanges';
import { readFile, saveFile } from '../../storage/files';
import { readReadings, saveReading } from '../../storage/readings';

/** What is bulky may fail to be stored without ending the run. */
export function createRunStore(log: RunLog): RunStore {
  const { runId } = log.state.summary;
  // A guard depends on these, so those that cannot be stored stay in memory.
  const unstoredReadings: Reading[] = [];
  let toldOfFullStorage = false;
  return {
    saveExchange(seq, exchange): void {
      saveExchange(runId, seq, exchange).catch(() => {
        if (!toldOfFullStorage) log.record({ type: 'user_told', notice: notice('note_bodies_not_stored') });
        toldOfFullStorage = true;
      });
    },
    saveReading: (seq, reading) => void saveReading(runId, seq, reading).catch(() => unstoredReadings.push(reading)),
    readReadings: async () => [...(await readReadings(runId)), ...unstoredReadings],
    saveFile: (file) => saveFile(runId, file),
    readFile: (name) => readFile(runId, name),
  };
}
