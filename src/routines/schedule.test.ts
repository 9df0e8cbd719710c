import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextTime } from './schedule';

test('the next time is the first one ahead that fits the timetable', () => {
  const longest = { hour: 1, day: 25, week: 169 };
  const now = fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2028, 0) });
  fc.assert(
    fc.property(fc.constantFrom('hour', 'day', 'week'), fc.nat(6), now, (every, weekday, now) => {
      const timetable = { every, weekday, time: '09:30' };
      const next = new Date(nextTime(timetable, now));
      expect(+next).toBeGreaterThan(now);
      expect(+next - now).toBeLessThanOrEqual(longest[every] * 3_600_000);
      expect([next.getMinutes(), next.getSeconds()]).toEqual([30, 0]);
      if (every !== 'hour') expect(next.getHours()).toBe(9);
      if (every === 'week') expect(next.getDay()).toBe(weekday);
      expect(nextTime(timetable, +next)).toBeGreaterThan(+next);
    }),
    { seed: 1, numRuns: 300 },
  );
});
