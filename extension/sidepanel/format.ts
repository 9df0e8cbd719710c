import { parseBaseUrl } from '../../src/llm/base-url';
import { displayHost } from '../../src/url';
import type { Usage } from '../../src/usage';
import { t } from '../messaging/i18n';

const language = t('panel_language');
const compact = new Intl.NumberFormat(language, { notation: 'compact', maximumFractionDigits: 1 });
const whole = new Intl.NumberFormat(language);
const money = new Intl.NumberFormat(language, { maximumSignificantDigits: 3 });
// Dates follow the browser's region where the panel speaks its language.
const region = navigator.language.slice(0, 2) === language.slice(0, 2) ? navigator.language : language;
const clock = new Intl.DateTimeFormat(region, { timeStyle: 'short' });
const calendar = new Intl.DateTimeFormat(region, { dateStyle: 'medium' });

export const formatCount = (count: number): string => whole.format(count);
export const formatTime = (at: number): string => clock.format(at);
export const formatCost = (cost: number): string => t('panel_cost', { cost: money.format(cost) });
export const formatSteps = (count: number): string => t(count === 1 ? 'panel_steps_one' : 'panel_steps', { count });

export function formatTokens({ input, output, estimated }: Usage): string {
  return t(estimated ? 'panel_tokens_estimated' : 'panel_tokens', { count: compact.format(input + output) });
}

export function formatCachedShare({ input, cached }: Usage): string | undefined {
  return cached > 0 ? t('panel_cached_share', { percent: Math.round((100 * cached) / input) }) : undefined;
}

export function formatUsage({ input, cached, cacheWrite = 0, output, estimated }: Usage): string {
  const counts = { input: formatCount(input), cached: formatCount(cached), output: formatCount(output) };
  const text = cacheWrite
    ? t('panel_usage_written', { ...counts, written: formatCount(cacheWrite) })
    : t('panel_usage', counts);
  return dotted(text, estimated && t('panel_estimated'));
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return t('panel_milliseconds', { count: Math.round(ms) });
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return t('panel_seconds', { count: ms < 10_000 ? Math.round(ms / 100) / 10 : seconds });
  return t('panel_minutes', { minutes: Math.floor(seconds / 60), seconds: seconds % 60 });
}

export function formatDay(at: number): string {
  const midnight = (time: number): number => new Date(time).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnight(Date.now()) - midnight(at)) / 86_400_000);
  if (daysAgo === 0) return t('panel_today');
  return daysAgo === 1 ? t('panel_yesterday') : calendar.format(at);
}

export function formatSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${Math.round(bytes / 1e5) / 10} MB`;
}

/** Of a base URL as it was pasted. */
export function endpointHost(baseUrl: string): string {
  const parsed = parseBaseUrl(baseUrl);
  return parsed.ok ? displayHost(parsed.value.origin) : '';
}

export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
