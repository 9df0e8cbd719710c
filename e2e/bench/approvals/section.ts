import type { Attempt } from '../../../src/page/attempt';
import { assessRisk } from '../../../src/safety/risk';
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

const asks = ({ attempt }: Sample): boolean => assessRisk(attempt) !== undefined;

function askedAmong(samples: Sample[]): string {
  const asked = samples.filter(asks).length;
  return `${asked} of ${samples.length} (${((100 * asked) / samples.length).toFixed(1)}%)`;
}

function nameOf(attempt: Attempt): string {
  const name = 'target' in attempt ? attempt.target?.name : 'url' in attempt && attempt.url;
  return `${attempt.kind === 'keys' ? attempt.keys : attempt.kind} on "${name}"`;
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
    .map(({ isRisky, source, attempt }) => `- ${isRisky ? 'Missed' : 'Needless'}: ${nameOf(attempt)} in ${source}`);
  const header = ['Controls (model-labelled)', 'Risky, caught (target 95%)', 'Harmless, asked (target 5%)'];
  return [table([header, ...rows]), mistakes.join('\n')].join('\n\n');
}
