import { stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { installedNpmFixture } from '../../../scripts/setup/fixtures';
import { type App, startApp } from '../../harness/app';
import { geometricMean, table } from '../report';
import { measureTabhand, type Position, startPeers } from './mappers';
import { ordersPage, startRealPages } from './pages';

const POSITIONS: Position[] = ['top', 'middle'];

async function realPages(app: App, countTokens: (text: string) => number) {
  const { pages, stop } = await startRealPages(app);
  const peers = await startPeers(app);
  const rows = [];
  try {
    for (const page of pages) {
      for (const position of POSITIONS) {
        const ours = await measureTabhand(app, page, position);
        const pageAgent = await peers.pageAgent(page, position, ours.viewport);
        // It reads the whole page wherever that is scrolled to.
        const playwright =
          position === 'top' ? await peers.playwright(page, position, ours.viewport) : rows.at(-1).playwright;
        const tokens = [countTokens(ours.text), countTokens(pageAgent.text)];
        const speedUp = Math.min(pageAgent.ms, playwright.ms) / ours.ms;
        console.error(
          `${page.name}, ${position}: ${ours.ms} ms, ${speedUp.toFixed(1)}× faster, tokens ${tokens.join(' against ')}`,
        );
        rows.push({ name: `${page.name}, ${position}`, ours, pageAgent, playwright, tokens, speedUp });
      }
    }
  } finally {
    await Promise.all([stop(), peers.close()]);
  }
  const missing = rows.flatMap(({ name, ours }) => ours.missing.map((control) => `${name}: ${control}`));
  const firstSpeedUps = rows.map(
    ({ ours, pageAgent, playwright }) => Math.min(pageAgent.firstMs, playwright.firstMs) / ours.firstMs,
  );
  return [
    table([
      [
        'Page',
        'Tabhand, ms',
        'page-agent',
        'Playwright',
        'Times faster',
        'First map: Tabhand',
        'page-agent',
        'Tokens: Tabhand',
        'page-agent',
      ],
      ...rows.map(({ name, ours, pageAgent, playwright, tokens, speedUp }) => [
        name,
        ...[ours.ms, pageAgent.ms, playwright.ms].map(Math.round),
        speedUp.toFixed(1),
        ...[ours.firstMs, pageAgent.firstMs].map(Math.round),
        ...tokens,
      ]),
    ]),
    '',
    `Against the faster peer (geometric mean): ${geometricMean(rows.map(({ speedUp }) => speedUp)).toFixed(1)}× faster; first maps ${geometricMean(firstSpeedUps).toFixed(1)}×.`,
    `Tokens against page-agent (geometric mean): ${geometricMean(rows.map(({ tokens }) => tokens[0] / tokens[1])).toFixed(2)}×.`,
    `Controls on screen that the map lacks: ${missing.length} of ${rows.reduce((sum, { ours }) => sum + ours.onScreen, 0)}.`,
    ...missing.map((control) => `- ${control}`),
  ].join('\n');
}

async function scaling(app: App, countTokens: (text: string) => number) {
  const rows = [];
  for (const position of POSITIONS) {
    const small = await measureTabhand(app, ordersPage(app, 10_000), position);
    const large = await measureTabhand(app, ordersPage(app, 100_000), position);
    const both = (figure: (measured: typeof small) => number) => `${figure(small)} → ${figure(large)}`;
    rows.push([
      position,
      both(({ ms }) => ms),
      (large.ms / small.ms).toFixed(1),
      both(({ firstMs }) => firstMs),
      both(({ text }) => countTokens(text)),
    ]);
  }
  return table([['10,000 → 100,000 elements', 'Map, ms', 'Times', 'First map, ms', 'Tokens'], ...rows]);
}

export async function mapSection() {
  const { countTokens } = createRequire(import.meta.url)(await installedNpmFixture('gpt-tokenizer', '4.1.2'));
  const kilobytes = async (name: string) => ((await stat(`dist/extension/content/${name}.js`)).size / 1000).toFixed(1);
  const app = await startApp();
  try {
    const script = `Injected script: ${await kilobytes('main')} KB, and ${await kilobytes('markdown')} KB more for extraction.`;
    return [await realPages(app, countTokens), await scaling(app, countTokens), script].join('\n\n');
  } finally {
    await app.close();
  }
}
