import type { Agent } from '../../../src/agent/agent';
import { notice } from '../../../src/notice';
import type { RunLog } from '../../../src/run/log';
import type { RunStore } from '../../../src/run/run';
import { ShownText } from '../../../src/run/shown-text';
import { saveExchange } from '../../storage/exchanges';
import { deleteFiles, readFile, saveFile } from '../../storage/files';
import { readShown, saveReading, saveShown } from '../../storage/readings';

/** By then the next request has usually gone, and the write takes nothing from the step. */
const WRITE_DELAY_MS = 150;

/** What is bulky is written off the step's path, and may fail to be stored without ending the run. */
export function createRunStore(log: RunLog): RunStore & Pick<Agent, 'saveExchange'> & { flush(): Promise<void> } {
  const { runId } = log.state.summary;
  const due: (() => Promise<unknown>)[] = [];
  let shownText: Promise<ShownText> | undefined;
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
    saveReading: (reading) => later(() => saveReading(runId, reading).catch(tellOfFullStorage)),
    shownText(): Promise<ShownText> {
      // What cannot be stored still counts while this worker lives.
      shownText ??= readShown(runId).then(
        (stored) =>
          new ShownText(stored, (batch, count) =>
            saveShown(runId, log.state.seq, count, batch).catch(tellOfFullStorage),
          ),
      );
      return shownText;
    },
    saveFile: (file) => saveFile(runId, file),
    deleteFiles: (prefix) => deleteFiles(runId, prefix),
    readFile: (name) => readFile(runId, name),
  };
}
