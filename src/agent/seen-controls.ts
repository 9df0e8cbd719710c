import type { ElementInfo } from '../page/element-info';
import type { Run } from '../run/session';

const REMEMBERED_LINKS = 1000;

// Not stored: without them, a new worker judges an address by its words and by what it carries.
const linksByRun = new WeakMap<Run['log'], ElementInfo[]>();

/** The controls of this page, and the links of the pages that the run has left by opening an address. */
export async function seenControls(run: Run, signal: AbortSignal): Promise<ElementInfo[]> {
  const listed = await run.clock.measure('pageMs', () => run.browser.listControls(signal));
  const here = listed.ok ? listed.value : [];
  const addresses = new Set(here.map(({ attributes }) => attributes.href));
  const earlier = (linksByRun.get(run.log) ?? []).filter(({ attributes }) => !addresses.has(attributes.href));
  const controls = [...here, ...earlier];
  linksByRun.set(run.log, controls.filter(({ attributes }) => attributes.href).slice(0, REMEMBERED_LINKS));
  return controls;
}
