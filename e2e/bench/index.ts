import { cpus, totalmem } from 'node:os';
import buildExtension from '../harness/global-setup';

/** Measures one thing and returns its report as Markdown. */
export type Section = () => Promise<string>;

// Each is loaded on demand, so that running one section fetches nothing for the others.
const SECTIONS: Record<string, () => Promise<Section>> = {
  steps: async () => (await import('./steps/latency')).stepsSection,
  'browser-use': async () => (await import('./steps/latency')).browserUseSection,
  delays: async () => (await import('./steps/delays')).delaysSection,
  'long-run': async () => (await import('./steps/long-run')).longRunSection,
  caching: async () => (await import('./steps/caching')).cachingSection,
  approvals: async () => (await import('./approvals/section')).approvalsSection,
  map: async () => (await import('./map/section')).mapSection,
  mcp: async () => (await import('./mcp/section')).mcpSection,
  'mcp-install': async () => (await import('./mcp/install')).installSection,
  recovery: async () => (await import('./recovery')).recoverySection,
  routines: async () => (await import('./routines/replays')).replaysSection,
  'routine-table': async () => (await import('./routines/table')).tableSection,
  'slow-model': async () => (await import('./recovery')).slowModelSection,
};

const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !Object.hasOwn(SECTIONS, name));
if (unknown.length > 0) {
  console.error(`There is no section "${unknown[0]}". Choose from: ${Object.keys(SECTIONS).join(', ')}.`);
  process.exit(2);
}

await buildExtension();
console.log(`${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : Object.keys(SECTIONS)) {
  try {
    console.log(`\n## ${name}\n\n${await (await SECTIONS[name]())()}`);
  } catch (error) {
    console.error(`\nThe section "${name}" failed:`, error);
    process.exitCode = 1;
  }
}
