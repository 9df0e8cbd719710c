import type { VNode } from 'preact';
import { watchableOutputs } from '../../../src/routines/notify-rule';
import type { Routine } from '../../../src/routines/routine';
import type { Timetable } from '../../../src/routines/schedule';
import { variablesInUse } from '../../../src/routines/versions';
import { t } from '../../messaging/i18n';
import { SelectField, TextField } from '../components/fields';
import { formatTime } from '../format';
import type { Problem } from '../state/settings';
import { NotifyFields } from './notify-fields';
import { updateRoutine } from './state';
import { ValueFields } from './value-fields';

const weekdayName = new Intl.DateTimeFormat(t('panel_language'), { weekday: 'long' });
const MONDAY_FIRST = [1, 2, 3, 4, 5, 6, 0];

export function formatNextRun(at: number): string {
  return t('routine_next_run', { day: weekdayName.format(at), time: formatTime(at) });
}

/** "9", "9:30", "9.30" and "9:30 pm" as 24-hour time. */
function parseTime(text: string): string | undefined {
  const [, hours, minutes = '00', half] =
    /^(\d\d?)(?:[:.]?([0-5]\d))?\s*(?:([ap])\.?m\.?)?$/i.exec(text.normalize('NFKC').trim()) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  return hour < 24 ? `${String(hour).padStart(2, '0')}:${minutes}` : undefined;
}

export function ScheduleSection({ routine }: { routine: Routine }): VNode {
  const { routineId, schedule } = routine;
  const outputs = watchableOutputs(routine);
  const change = (changes: Partial<Timetable>): Promise<Problem> =>
    updateRoutine({ routineId, schedule: { every: 'day', time: '09:00', ...schedule, ...changes } });
  const setTime = (text: string): Promise<Problem> | Problem => {
    const time = parseTime(
      schedule?.every === 'hour' ? `${schedule.time.slice(0, 3)}${text.trim().padStart(2, '0')}` : text,
    );
    return time ? change({ time }) : t(schedule?.every === 'hour' ? 'routine_bad_minute' : 'routine_bad_time');
  };
  return (
    <>
      <SelectField
        label={t('routine_repeat')}
        hint={schedule ? formatNextRun(schedule.nextAt) : undefined}
        value={schedule?.every ?? 'never'}
        options={(['never', 'hour', 'day', 'week'] as const).map((every) => [every, t(`routine_every_${every}`)])}
        onCommit={(every) => (every === 'never' ? updateRoutine({ routineId, schedule: null }) : change({ every }))}
      />
      {schedule && (
        <div class="field-columns">
          {schedule.every === 'week' && (
            <SelectField
              label={t('routine_weekday')}
              value={String(schedule.weekday)}
              // 7 January 2024 was a Sunday.
              options={MONDAY_FIRST.map((day) => [String(day), weekdayName.format(new Date(2024, 0, 7 + day))])}
              onCommit={(day) => change({ weekday: Number(day) })}
            />
          )}
          <TextField
            label={t(schedule.every === 'hour' ? 'routine_minute' : 'routine_time')}
            value={schedule.time.slice(schedule.every === 'hour' ? 3 : 0)}
            onCommit={setTime}
          />
        </div>
      )}
      {schedule && (
        <ValueFields
          variables={variablesInUse(routine)}
          values={schedule.variables}
          onCommit={(variables) => change({ variables })}
        />
      )}
      {schedule && (outputs.length > 0 || schedule.notify) && (
        <NotifyFields outputs={outputs} rule={schedule.notify} onCommit={(notify) => change({ notify })} />
      )}
      <p class="hint">{t('routine_schedule_hint')}</p>
    </>
  );
}
