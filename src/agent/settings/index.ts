import { isObject } from '../../llm/json';
import { type Notice, notice } from '../../notice';
import { parseSiteEntry } from '../../policy/sites';
import { fail, ok, type Result } from '../../result';
import { describeIssues } from '../../zod';
import { withOwnCredentials } from './key-address';
import { type Settings, settingsSchema } from './schema';

export { type Settings, settingsSchema };

export function mergeSettings(current: Settings, changes: Record<string, unknown>): Result<Settings, Notice> {
  // Turning MCP off or on keeps its port and its token.
  const mcp = isObject(changes.mcp) ? { mcp: { ...current.mcp, ...changes.mcp } } : {};
  const parsed = settingsSchema.safeParse({ ...current, ...changes, ...mcp });
  if (!parsed.success) return fail(notice('error_bad_setting', { problem: describeIssues(parsed.error) }));
  const { blockedSites, allowedSites, secrets, siteInstructions } = parsed.data;
  const entries = [
    ...blockedSites,
    ...allowedSites,
    ...secrets.flatMap((secret) => secret.sites),
    ...siteInstructions.map(({ site }) => site),
  ];
  // A rule that silently matched nothing would leave the user unprotected.
  for (const entry of entries) {
    const site = parseSiteEntry(entry);
    if (!site.ok) return site;
  }
  return ok(withOwnCredentials(current, parsed.data, changes));
}
