import type { Screenshot } from '../page/browser';
import type { Snapshot } from '../page/snapshot';
import type { ModelServices } from '../run/run';
import { checkScreenshot, SECRET_ON_PAGE } from '../run/screenshots';
import type { Session } from '../run/session';
import { agentState } from './state';

interface Subject {
  page: Snapshot;
  /** Already redacted. */
  pageText: string;
  /** Take one even if no action has asked for it. */
  always?: boolean;
}

/** The screenshot for this step, if one is due, and what the prompt says about it. */
export async function takeScreenshot(
  session: Session,
  services: ModelServices,
  { page: { map }, pageText, always }: Subject,
  signal: AbortSignal,
): Promise<{ screenshot?: Screenshot; note?: string }> {
  const { vision, secretFields } = session.log.state;
  if (!vision) return {};
  const allowed = await checkScreenshot(session.run, services);
  if (!allowed.ok) return { note: allowed.error.message };
  const showsSecret =
    session.policy.vault.mentionsSecret(pageText) ||
    map?.lines.some((line) => line.kind === 'control' && secretFields.some(({ index }) => index === line.index));
  if (showsSecret) return { note: SECRET_ON_PAGE };
  if (!session.log.get(agentState).screenshotWanted && !always) return {};
  const shot = await session.read((browser) => browser.screenshot(signal));
  if (!shot.ok) return { note: `There is no picture: ${shot.error.message}` };
  return {
    screenshot: shot.value,
    note: `The picture shows this view at ${shot.value.width}×${shot.value.height} pixels, with indexes drawn on it.`,
  };
}
