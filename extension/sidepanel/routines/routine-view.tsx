import {
  ArrowLeft,
  CalendarClock,
  Download,
  EllipsisVertical,
  ListOrdered,
  type LucideIcon,
  Pencil,
  Play,
  ShieldCheck,
  Table,
  Trash2,
  Undo2,
} from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { Routine } from '../../../src/routines/routine';
import { sitesOf } from '../../../src/routines/routine-file';
import { outline } from '../../../src/routines/template';
import { currentPermissions, variablesInUse } from '../../../src/routines/versions';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { listTables } from '../../storage/routine-tables';
import { Banner } from '../components/banner';
import { Button, IconButton } from '../components/button';
import { confirm } from '../components/confirmation';
import { Facts } from '../components/facts';
import { sayIfRefused } from '../components/fields';
import { Fold } from '../components/fold';
import { Menu, MenuItem } from '../components/menu';
import { download, fileName } from '../download';
import { formatDay } from '../format';
import { command, openRun } from '../state/commands';
import { showToast } from '../state/toast';
import { DryRunButton } from './dry-run-button';
import { EditSection, PermissionsSection } from './edit-sections';
import { enteredValues, keepEntered } from './entered-values';
import { DateQuestions, LiteralNotice, stepsAwaitingChoice } from './routine-notices';
import { runRoutine } from './run-routine';
import { ScheduleSection } from './schedule-section';
import { openRoutineId, updateRoutine, useStored } from './state';
import { StepList, withPlaces } from './step-list';
import { TableProgress } from './table-progress';
import { TableSource } from './table-source';
import { ValueFields } from './value-fields';

export function RoutineView({ routine }: { routine: Routine }): VNode {
  const { routineId, name, current, earlier, reviewed } = routine;
  return (
    <>
      <div class="routine-bar">
        <IconButton icon={ArrowLeft} label={t('routine_back')} onClick={() => (openRoutineId.value = '')} />
        <h2 class="one-line" tabIndex={-1} ref={takeFocus}>
          {name}
        </h2>
        <Menu icon={EllipsisVertical} label={t('panel_more')}>
          {earlier.length > 0 && (
            <MenuItem
              icon={Undo2}
              label={t(`routine_undo_${current.cause === 'repaired' ? 'repair' : 'edit'}`)}
              onPick={() => command('routine.undo', { routineId })}
            />
          )}
          <MenuItem icon={Download} label={t('panel_export')} onPick={() => exportRoutine(routine)} />
          <MenuItem icon={Trash2} label={t('panel_delete')} onPick={() => remove(routine)} />
        </Menu>
      </div>
      <div class="scroller" onClickCapture={ignoreSecondClick}>
        {reviewed ? <Sections routine={routine} /> : <Review routine={routine} />}
      </div>
    </>
  );
}

/** The button that led here is gone, and the keyboard would start again from the top. */
function takeFocus(heading: HTMLElement | null): void {
  heading?.focus();
}

/** By the second click of a double click, the first has often put another control under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof Element && event.target.closest('button, .switch-field'))) return;
  event.preventDefault();
  event.stopPropagation();
}

function Review({ routine }: { routine: Routine }): VNode {
  const { routineId, mode, current, files } = routine;
  const { procedure } = current;
  return (
    <div class="routine-body">
      <Banner tone="warning">{t('routine_review_text')}</Banner>
      <Facts
        rows={[
          [t('routine_sites'), sitesOf(procedure).join('\n')],
          [t('routine_task'), outline(procedure.goal)],
          [
            t('routine_variables'),
            procedure.variables.map(({ name, example, relative }) => `${name}: ${relative ?? example}`).join('\n'),
          ],
          [t('routine_files'), files.map(({ name }) => name).join('\n')],
        ]}
      />
      {mode === 'task' && <p>{t('routine_mode_task')}</p>}
      {/* A task's steps too, since they can be switched on later. */}
      <StepList routine={routine} />
      <div class="buttons">
        <Button look="filled" onClick={() => sayIfRefused(updateRoutine({ routineId, reviewed: true }))}>
          {t('routine_review_accept')}
        </Button>
        <Button onClick={() => remove(routine)}>{t('panel_delete')}</Button>
      </div>
    </div>
  );
}

function Sections({ routine }: { routine: Routine }): VNode {
  const { routineId, mode, current, schedule, lastRun } = routine;
  const variables = variablesInUse(routine);
  const values = enteredValues(routine);
  const tables =
    useStored('table', async () => (await listTables()).filter((table) => table.routineId === routineId)).value ?? [];
  const undo = (
    <Button look="text" icon={Undo2} onClick={() => command('routine.undo', { routineId })}>
      {t('routine_undo_repair')}
    </Button>
  );
  return (
    <>
      <div class="routine-body">
        {tables.map((table) => (
          <TableProgress key={table.tableId} table={table} name={routine.name} />
        ))}
        {current.cause === 'repaired' && (
          <Banner tone="info" actions={routine.earlier.length > 0 && undo}>
            {t('routine_repaired', { number: current.number, day: formatDay(current.at) })}
          </Banner>
        )}
        <LiteralNotice routine={routine} />
        <p class="routine-goal">{withPlaces(outline(current.procedure.goal), routine)}</p>
        <DateQuestions routine={routine} />
        <ValueFields variables={variables} values={values} onCommit={(given) => keepEntered(routine, given)} />
        <div class="buttons">
          <Button look="filled" icon={Play} onClick={() => runRoutine(routine, values)}>
            {t('routine_run')}
          </Button>
          <DryRunButton routine={routine} values={values} />
          {lastRun && (
            <Button look="text" onClick={() => openRun(lastRun.runId)}>
              {t('routine_last_run')}
            </Button>
          )}
        </div>
      </div>
      {mode === 'steps' && (
        <Section
          icon={ListOrdered}
          title={t('routine_steps')}
          startOpen={!lastRun || stepsAwaitingChoice(routine).length > 0}
        >
          <StepList routine={routine} />
        </Section>
      )}
      {variables.length > 0 && (
        <Section icon={Table} title={t('routine_table')}>
          <TableSource routine={routine} />
        </Section>
      )}
      <Section icon={CalendarClock} title={t('routine_schedule')} startOpen={schedule !== undefined}>
        <ScheduleSection routine={routine} />
      </Section>
      {currentPermissions(routine).length > 0 && (
        <Section icon={ShieldCheck} title={t('routine_risky')}>
          <PermissionsSection routine={routine} />
        </Section>
      )}
      <Section icon={Pencil} title={t('routine_edit')}>
        <EditSection routine={routine} />
      </Section>
    </>
  );
}

interface SectionProps {
  icon: LucideIcon;
  title: string;
  startOpen?: boolean;
  children: ComponentChildren;
}

function Section({ icon: Icon, title, startOpen, children }: SectionProps): VNode {
  const summary = (
    <h2>
      <Icon />
      {title}
    </h2>
  );
  return (
    <Fold class="section" summary={summary} startOpen={startOpen}>
      {children}
    </Fold>
  );
}

async function exportRoutine({ routineId, name }: Routine): Promise<void> {
  const reply = await sendControl('routine.export', { routineId });
  if (reply.ok) download(fileName(name, 'json'), reply.value);
  else showToast(reply.error);
}

async function remove({ routineId, name }: Routine): Promise<void> {
  const question = {
    title: t('routine_delete_title'),
    text: t('routine_delete_text', { name }),
    action: t('panel_delete'),
  };
  if (await confirm(question)) await command('routine.delete', { routineId });
}
