import { type Cell, notebookJson } from './jupyterlab-notebook';

// The working folder of an analyst. Every stored output is what its cell prints, so running it again changes no fact.

const markdown = (source: string): Cell => ({ type: 'markdown', source });
const code = (source: string, printed?: string): Cell => ({ type: 'code', source, output: printed && `${printed}\n` });

export const EXERCISES = [
  markdown('# Python exercises\n\nSmall warm-ups for the Tuesday study group.'),
  code('print(sum(range(1, 101)))', '5050'),
  code('words = ["chain", "rotor", "tyre"]\nprint(max(words, key=len))', 'chain'),
];

export const REPORT = [
  markdown('# Delivery times\n\nHow long parcels took in the first quarter, in working days.'),
  code('days = {\n    "north": [2, 3, 2, 4, 3],\n    "south": [3, 5, 4, 4, 6],\n    "coast": [1, 2, 2, 3, 2],\n}'),
  markdown(
    [
      '## Method',
      '',
      'We drew **five parcels** a region from the [dispatch log](data/dispatch.csv). A parcel counts as late after 4 working days.',
      '',
      '- Returns are left out.',
      '- Parcels that waited at a pick-up point for more than 4 working days are left out too.',
      '  - They are listed in `data/dispatch.csv` all the same.',
      '',
      '> The carrier counts from collection, and we count from the order.',
    ].join('\n'),
  ),
  code(
    'for region, values in days.items():\n    print(region, sum(values) / len(values))',
    'north 2.8\nsouth 4.4\ncoast 2.0',
  ),
  markdown('## Findings\n\nThe south is slowest. No parcel to the coast came close to 4 working days.'),
];

const DEPOTS = `aarhus antwerp basel bergen bremen brno cork dresden ghent graz kassel leiden leipzig lille linz lund
  malmo nantes odense porto riga tartu turku utrecht`.split(/\s+/);

/** Far longer than the editor draws at once. Its blocks differ only in their names and figures. */
const DEPOTS_SCRIPT = `"""Settings for the nightly stock sync, one block a depot."""

DEPOTS = {
${DEPOTS.map(
  (name, at) => `    "${name}": {
        "host": "${name}.depots.test",
        "batch_size": ${100 + (at % 4) * 50},
        "timeout_seconds": ${at % 3 === 0 ? 45 : 30},
        "retries": ${2 + (at % 3)},
        "enabled": ${at % 7 === 5 ? 'False' : 'True'},
    },`,
).join('\n')}
}


def slow_depots():
    return [name for name, depot in DEPOTS.items() if depot["timeout_seconds"] > 30]
`;

function dispatchLog(month: number): string {
  const rows = Array.from(
    { length: 12 },
    (_, at) => `P${month}${100 + at},${DEPOTS[(at * 5 + month) % DEPOTS.length]},${1 + ((at * 7 + month) % 6)}\n`,
  );
  return `parcel,depot,days\n${rows.join('')}`;
}

function stocktake(title: string, counts: Record<string, number>): string {
  return notebookJson([
    markdown(`# ${title}\n\nUnits counted on the shelves, by SKU.`),
    code(
      `counted = ${JSON.stringify(counts, null, 4)}\nprint(sum(counted.values()), "units")`,
      `${Object.values(counts).reduce((sum, count) => sum + count)} units`,
    ),
  ]);
}

export const MARCH_COUNTS = { 'DR-103': 97, 'TY-102': 141, 'BR-104': 183 };

/** By path. */
export const FILES: Record<string, string> = {
  'README.md': '# Logistics analysis\n\nNotebooks and scripts of the logistics team. Raw data is in `data`.\n',
  'exercises.ipynb': notebookJson(EXERCISES),
  'delivery-times.ipynb': notebookJson(REPORT),
  'depots.py': DEPOTS_SCRIPT,
  'data/dispatch.csv': dispatchLog(3),
  'data/export.csv': dispatchLog(2),
  'data/export (1).csv': dispatchLog(4),
  'data/export (2).csv': dispatchLog(5),
  'stocktakes/2026-02.ipynb': stocktake('Stocktake, February 2026', { 'DR-103': 124, 'TY-102': 160, 'LI-101': 188 }),
  'stocktakes/2026-03.ipynb': stocktake('Stocktake, March 2026', MARCH_COUNTS),
  'stocktakes/2025-03.ipynb': stocktake('Stocktake, March 2025', { 'DR-103': 61, 'TY-102': 209, 'BR-104': 75 }),
  'logs/README.txt': 'The nightly sync writes one log a run.\n',
  'logs/sync-2025-summary.csv': 'month,runs,failures\n11,30,1\n12,31,0\n',
  ...Object.fromEntries(
    ['2025-11-28', '2025-12-05', '2025-12-12', '2025-12-19', '2025-12-31', '2026-01-01', '2026-01-09'].map(
      (day, at) => [
        `logs/sync-${day}.log`,
        `${day} 02:00 started\n${day} 02:0${at + 2} synced ${DEPOTS.length} depots\n`,
      ],
    ),
  ),
};
