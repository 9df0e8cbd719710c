import type { Screenshot } from '../page/browser';
import type { Snapshot } from '../page/snapshot';
import { checkScreenshot, SECRET_ON_PAGE } from '../run/screenshots';
import type { Agent } from './agent';
import { modelServices } from './extraction';
import { agentState } from './state';

/** The screenshot for this step, if one is due, and what the prompt says about it. `pageText` is already redacted. */
export async function takeScreenshot(
  agent: Agent,
  { map }: Snapshot,
  pageText: string,
  signal: AbortSignal,
): Promise<{ screenshot?: Screenshot; note?: string }> {
  const { session } = agent;
  const { vision, secretFields } = session.log.state;
  if (!vision) return {};
  const allowed = await checkScreenshot(session.run, modelServices(agent));
  if (!allowed.ok) return { note: allowed.error.message };
  const showsSecret =
    session.policy.vault.mentionsSecret(pageText) ||
    map?.lines.some((line) => line.kind === 'control' && secretFields.some(({ index }) => index === line.index));
  if (showsSecret) return { note: SECRET_ON_PAGE };
  if (!session.log.get(agentState).screenshotWanted && agent.settings().vision !== 'always') return {};
  const shot = await session.read((browser) => browser.screenshot(signal));
  if (!shot.ok) return { note: `There is no picture: ${shot.error.message}` };
  return {
    screenshot: shot.value,
    note: `The picture shows this view at ${shot.value.width}×${shot.value.height} pixels, with indexes drawn on it.`,
  };
}
