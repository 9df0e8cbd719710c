import { useSignal } from '@preact/signals';
import { CalendarClock, FileUp, MessageSquareText, Plus, Repeat } from 'lucide-preact';
import type { VNode } from 'preact';
import { readText } from '../../../src/data/parsing';
import { allSteps } from '../../../src/routines/program';
import type { Routine } from '../../../src/routines/routine';
import { LARGEST_ROUTINE_FILE } from '../../../src/routines/routine-file';
import type { Table } from '../../../src/routines/table';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { listTables } from '../../storage/routine-tables';
import { listRoutines } from '../../storage/routines';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { chooseFiles } from '../components/choose-files';
import { dotted, formatSteps } from '../format';
import type { Problem } from '../state/settings';
import { RoutineView } from './routine-view';
import { formatNextRun } from './schedule-section';
import { openRoutine, openRoutineId, useStored } from './state';
import { stateOfTable } from './table-state';
import { TaskForm } from './task-form';
import { RecordButton } from './teach-bar';
import { teaching } from './teach-state';
import { TeachView } from './teach-view';

export function RoutinesView(): VNode {
  const routines = useStored('routine', listRoutines).value;
  const unfinished = useStored('table', listTables).value?.filter(({ status }) => status !== 'finished');
  const problem = useSignal<Problem>(undefined);
  const addsTask = useSignal(false);
  const open = routines?.find(({ routineId }) => routineId === openRoutineId.value);
  if (open) return <RoutineView key={open.routineId} routine={open} />;
  if (teaching.value.status !== 'idle') return <TeachView />;

  const receive = async ([file]: File[]): Promise<void> => {
    if (file) problem.value = await importRoutine(file);
  };
  return (
    <div class="scroller routines">
      <div class="buttons">
        <RecordButton />
        <Button icon={Plus} onClick={() => (addsTask.value = true)}>
          {t('routine_add_task')}
        </Button>
        <Button icon={FileUp} onClick={() => chooseFiles({ accept: '.json' }, receive)}>
          {t('routine_import')}
        </Button>
      </div>
      {problem.value && <Banner tone="error">{problem.value}</Banner>}
      {addsTask.value && <TaskForm onClose={() => (addsTask.value = false)} />}
      <ul>
        {routines?.map((routine) => (
          <Row
            key={routine.routineId}
            routine={routine}
            table={unfinished?.find(({ routineId }) => routineId === routine.routineId)}
          />
        ))}
      </ul>
      {routines?.length === 0 && !addsTask.value && (
        <p class="empty">
          <Repeat />
          {t('routine_none')}
        </p>
      )}
    </div>
  );
}

function Row({ routine, table }: { routine: Routine; table?: Table }): VNode {
  const { routineId, name, mode, current, schedule, reviewed } = routine;
  const Icon = schedule ? CalendarClock : mode === 'task' ? MessageSquareText : Repeat;
  const kind = mode === 'task' ? t('routine_kind_task') : formatSteps(allSteps(current.procedure.steps).length);
  return (
    <li class="row">
      <button type="button" onClick={() => openRoutine(routineId)}>
        <Icon class="status-icon chosen" />
        <span class="two-lines">
          <span class="row-title">{name}</span>
          <span class="one-line hint">
            {dotted(
              table && t(`routine_table_${stateOfTable(table)}`),
              kind,
              !reviewed && t('routine_unreviewed'),
              schedule && formatNextRun(schedule.nextAt),
            )}
          </span>
        </span>
      </button>
    </li>
  );
}

async function importRoutine(file: File): Promise<Problem> {
  if (file.size > LARGEST_ROUTINE_FILE) return t('routine_import_too_large');
  const reply = await sendControl('routine.import', { text: await readText(file) });
  if (!reply.ok) return reply.error;
  openRoutine(reply.value.routineId);
  return undefined;
}
