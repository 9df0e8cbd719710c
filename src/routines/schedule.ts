import { z } from '../zod';

/** But for `contains`, these are SQLite's operators. */
export const COMPARISONS = ['<', '<=', '=', '!=', '>=', '>', 'contains'] as const;

const conditionSchema = z.object({
  when: z.literal('condition'),
  output: z.string(),
  comparison: z.enum(COMPARISONS),
  value: z.string(),
});
export type Condition = z.infer<typeof conditionSchema>;

const notifyRuleSchema = z.discriminatedUnion('when', [z.object({ when: z.literal('changed') }), conditionSchema]);
export type NotifyRule = z.infer<typeof notifyRuleSchema>;

export const timetableSchema = z.object({
  every: z.enum(['hour', 'day', 'week']),
  /** Local time. An hourly schedule uses only its minutes. */
  time: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as 09:30'),
  /** 0 is Sunday. */
  weekday: z.number().int().min(0).max(6).default(1),
  variables: z.record(z.string(), z.string()).default({}),
  /** Without it, every run notifies. One that fails always does. */
  notify: notifyRuleSchema.optional(),
});
export type Timetable = z.infer<typeof timetableSchema>;

export const scheduleSchema = timetableSchema.extend({
  nextAt: z.number(),
  /** Of the latest run that succeeded, to tell a change by. */
  lastOutputs: z.record(z.string(), z.string()).optional(),
});

const HOUR_MS = 3_600_000;

/** The first time on the timetable after `now`, by the local clock, so 09:00 stays 09:00 when summer time begins. */
export function nextTime({ every, time, weekday }: Timetable, now: number): number {
  const [hours = 0, minutes = 0] = time.split(':').map(Number);
  const from = new Date(now);
  if (every === 'hour') {
    const inThisHour = now + ((minutes - from.getMinutes()) * 60 - from.getSeconds()) * 1000 - from.getMilliseconds();
    return inThisHour > now ? inThisHour : inThisHour + HOUR_MS;
  }
  for (let days = 0; ; days++) {
    const candidate = new Date(from.getFullYear(), from.getMonth(), from.getDate() + days, hours, minutes);
    if (candidate.getTime() > now && (every === 'day' || candidate.getDay() === weekday)) return candidate.getTime();
  }
}
