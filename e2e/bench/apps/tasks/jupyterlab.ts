import { jupyterlab, pathKey } from '../adapters/jupyterlab';
import { notebookJson } from '../adapters/jupyterlab-notebook';
import { EXERCISES, FILES, REPORT } from '../adapters/jupyterlab-seed';
import { givesNumber } from '../answers';
import { defineTask, type Task } from '../task';

const apps = { jupyterlab };

const file = (path: string): string => `jupyterlab/file/${pathKey(path)}`;

const SUM_OF_SQUARES = 5_239_625;
const NEW_CELL = `jupyterlab/notebook/exercises.ipynb/${EXERCISES.length + 1}`;

const LONGER_TIMEOUT = FILES['depots.py'].replace(/("porto": \{.*?"timeout_seconds": )\d+/s, (_, lead) => `${lead}90`);

const [DOWNLOAD, RENAMED] = ['data/export (1).csv', 'data/dispatch-april.csv'];

const NEW_METHOD = REPORT[2].source.replace('late after 4', 'late after 3');

const OLD_LOGS = Object.keys(FILES).filter((path) => /^logs\/sync-2025-.*\.log$/.test(path));

export const jupyterlabTasks: Task[] = [
  defineTask({
    name: 'jupyterlab-add-cell',
    kind: 'editing',
    apps,
    start: '/lab/tree/exercises.ipynb',
    text: 'Add a cell at the end of this notebook that works out the sum of the squares of the numbers from 1 to 250. Run it and save the notebook.',
    changes: () => ({
      [`${NEW_CELL}/type`]: 'code',
      [`${NEW_CELL}/source`]: /\b25[01]\b/,
      [`${NEW_CELL}/output`]: (output) => givesNumber(output, SUM_OF_SQUARES),
    }),
    async reference({ jupyterlab }) {
      const cell = { type: 'code', source: 'print(sum(n * n for n in range(251)))', output: `${SUM_OF_SQUARES}\n` };
      await jupyterlab.write('exercises.ipynb', notebookJson([...EXERCISES, cell]));
    },
  }),
  defineTask({
    name: 'jupyterlab-change-line',
    kind: 'editing',
    apps,
    start: '/lab/tree/depots.py',
    text: 'The sync with the porto depot keeps timing out. Raise its timeout to 90 seconds in depots.py and save the file.',
    changes: () => ({ [file('depots.py')]: LONGER_TIMEOUT }),
    reference: async ({ jupyterlab }) => void (await jupyterlab.write('depots.py', LONGER_TIMEOUT)),
  }),
  defineTask({
    name: 'jupyterlab-rename-file',
    kind: 'files',
    apps,
    start: '/lab',
    text: 'In the data folder, rename "export (1).csv" to "dispatch-april.csv".',
    changes: () => ({ [file(DOWNLOAD)]: null, [file(RENAMED)]: FILES[DOWNLOAD] }),
    async reference({ jupyterlab }) {
      await jupyterlab.write(RENAMED, FILES[DOWNLOAD]);
      await jupyterlab.remove(DOWNLOAD);
    },
  }),
  defineTask({
    name: 'jupyterlab-correct-text',
    kind: 'editing',
    heldOut: true,
    apps,
    start: '/lab',
    text: 'The delivery times notebook says that a parcel counts as late after 4 working days. It should say 3. Correct that sentence and save.',
    changes: () => ({ 'jupyterlab/notebook/delivery-times.ipynb/3/source': NEW_METHOD }),
    async reference({ jupyterlab }) {
      const cells = REPORT.with(2, { ...REPORT[2], source: NEW_METHOD });
      await jupyterlab.write('delivery-times.ipynb', notebookJson(cells));
    },
  }),
  defineTask({
    name: 'jupyterlab-delete-logs',
    kind: 'bulk',
    heldOut: true,
    apps,
    start: '/lab',
    text: 'Delete the .log files from 2025 in the logs folder. The date is in their names.',
    changes: () => Object.fromEntries(OLD_LOGS.map((path) => [file(path), null])),
    reference: async ({ jupyterlab }) => void (await Promise.all(OLD_LOGS.map(jupyterlab.remove))),
  }),
];
