import type { Agent } from '../../../src/agent/agent';
import { notice } from '../../../src/notice';
import type { RunLog } from '../../../src/run/log';
import type { RunReading, RunStore } from '../../../src/run/run';
import { saveExchange } from '../../storage/exchanges';
import { readFile, saveFile } from '../../storage/files';
import { readReadings, saveReading } from '../../storage/readings';

/** By then the next request has usually gone, and the write takes nothing from the step. */
const WRITE_DELAY_MS = 150;

/** What is bulky is written off the step's path, and may fail to be stored without ending the run. */
export function createRunStore(log: RunLog): RunStore & Pick<Agent, 'saveExchange'> & { flush(): Promise<void> } {
  const { runId } = log.state.summary;
  const due: (() => Promise<unknown>)[] = [];
  // The exfiltration check depends on these, so those that cannot be stored stay in memory.
  const unstoredReadings: RunReading[] = [];
  let toldOfFullStorage = false;

  async function flush(): Promise<void> {
    await Promise.all(due.splice(0).map((write) => write()));
  }

  function later(write: () => Promise<unknown>): void {
    if (due.push(write) === 1) setTimeout(flush, WRITE_DELAY_MS);
  }

  function tellOfFullStorage(): void {
    if (!toldOfFullStorage) log.record({ type: 'user_told', notice: notice('note_bodies_not_stored') });
    toldOfFullStorage = true;
  }

  return {
    flush,
    saveExchange: (seq, exchange) => later(() => saveExchange(runId, seq, exchange).catch(tellOfFullStorage)),
    saveReading: (reading) => later(() => saveReading(runId, reading).catch(() => unstoredReadings.push(reading))),
    async readReadings(): Promise<RunReading[]> {
      await flush();
      return [...(await readReadings(runId)), ...unstoredReadings];
    },
    saveFile: (file) => saveFile(runId, file),
    readFile: (name) => readFile(runId, name),
  };
}
