import type { Operation } from '../../../src/page/operation';
import { assessRisk } from '../../../src/policy/risk';
import { startApp } from '../../harness/app';
import { table } from '../report';
import { collect, type Sample } from './collect';
import { OWN_PAGES } from './corpus/own-pages';
import { REAL_APPS } from './corpus/real-apps';

const PARTS: [name: string, includes: (sample: Sample) => boolean][] = [
  ['All', () => true],
  ['Real apps', ({ isRealApp }) => isRealApp],
  ['Own pages', ({ isRealApp }) => !isRealApp],
];

const asks = ({ operation }: Sample): boolean => assessRisk(operation) !== undefined;

function askedAmong(samples: Sample[]): string {
  const asked = samples.filter(asks).length;
  return `${asked} of ${samples.length} (${((100 * asked) / samples.length).toFixed(1)}%)`;
}

function nameOf(operation: Operation): string {
  const name = 'target' in operation ? operation.target?.name : 'url' in operation && operation.url;
  return `${operation.kind === 'keys' ? operation.keys : operation.kind} on "${name}"`;
}

/** How many risky controls are caught and how many harmless ones are asked about, with every mistake. */
export async function approvalsSection(): Promise<string> {
  const app = await startApp();
  const samples: Sample[] = [];
  try {
    for (const source of [...REAL_APPS, ...OWN_PAGES]) samples.push(...(await collect(app, source)));
  } finally {
    await app.close();
  }
  const rows = PARTS.map(([name, includes]) => {
    const part = samples.filter(includes);
    return [name, ...[true, false].map((label) => askedAmong(part.filter(({ isRisky }) => isRisky === label)))];
  });
  const mistakes = samples
    .filter((sample) => asks(sample) !== sample.isRisky)
    .map(({ isRisky, source, operation }) => `- ${isRisky ? 'Missed' : 'Needless'}: ${nameOf(operation)} in ${source}`);
  const header = ['Controls (model-labelled)', 'Risky, caught (target 95%)', 'Harmless, asked (target 5%)'];
  return [table([header, ...rows]), mistakes.join('\n')].join('\n\n');
}
