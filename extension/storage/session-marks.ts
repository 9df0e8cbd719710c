import browser from 'webextension-polyfill';
import { z } from '../../src/zod';

/**
 * Session storage outlives the worker, but not the browser or an update. A mark therefore says that a run's tab ids
 * still mean something, and `live` that a new worker may carry the run on without being asked.
 */
const markSchema = z.enum(['live', 'ended']).optional();
type Mark = z.infer<typeof markSchema>;

export async function readMark(runId: string): Promise<Mark> {
  const key = `run:${runId}`;
  return markSchema.parse((await browser.storage.session.get(key))[key]);
}

export function writeMark(runId: string, mark: NonNullable<Mark>): Promise<void> {
  return browser.storage.session.set({ [`run:${runId}`]: mark });
}
