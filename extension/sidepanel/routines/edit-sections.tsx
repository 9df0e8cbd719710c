import { Pin } from 'lucide-preact';
import type { VNode } from 'preact';
import { describeStep } from '../../../src/routines/describe-step';
import { listOf } from '../../../src/routines/edits/places';
import { withIds } from '../../../src/routines/input-ids';
import { allSteps } from '../../../src/routines/program';
import type { Routine } from '../../../src/routines/routine';
import { outline } from '../../../src/routines/template';
import { currentPermissions } from '../../../src/routines/versions';
import { t, word } from '../../messaging/i18n';
import { IconButton } from '../components/button';
import { SelectField, SwitchField, sayIfRefused, TextField } from '../components/fields';
import { dotted } from '../format';
import type { Problem } from '../state/settings';
import { updateRoutine } from './state';
import { startUrlOf } from './task-form';

export function PermissionsSection({ routine }: { routine: Routine }): VNode {
  const { routineId, current } = routine;
  const permissions = Map.groupBy(currentPermissions(routine), ({ key }) => key);
  return (
    <>
      <p class="hint">{t('routine_risky_hint')}</p>
      {[...permissions].map(([key, ofStep]) => {
        const step = allSteps(current.procedure.steps).find(({ id }) => id === key);
        return (
          <div key={key}>
            <SwitchField
              label={step ? describeStep(step, word) : dotted(ofStep[0]?.control, ofStep[0]?.site)}
              value={ofStep.every(({ allowed }) => allowed)}
              onCommit={(allowed) => updateRoutine({ routineId, allow: { key, allowed } })}
            />
            <p class="hint">{ofStep.map(({ reason }) => word(reason)).join(' ')}</p>
          </div>
        );
      })}
    </>
  );
}

export function EditSection({ routine: { routineId, name, mode, current } }: { routine: Routine }): VNode {
  const { goal, startUrl, variables, steps } = current.procedure;
  const setStartUrl = (text: string): Promise<Problem> | Problem => {
    const url = startUrlOf(text);
    return url.ok ? updateRoutine({ routineId, startUrl: url.value }) : url.error;
  };
  const required = t('routine_name_missing');
  return (
    <>
      <TextField
        label={t('routine_name')}
        value={name}
        onCommit={(text) => (text.trim() ? updateRoutine({ routineId, name: text }) : required)}
      />
      <TextField
        label={t('routine_task')}
        hint={[
          mode === 'steps' && t('routine_task_of_steps'),
          variables.length > 0 && t('routine_places_hint', { names: listOf(variables) }),
        ]
          .filter(Boolean)
          .join(' ')}
        kind="lines"
        value={outline(goal)}
        onCommit={(task) => (task.trim() ? updateRoutine({ routineId, task }) : t('routine_task_missing'))}
      />
      <TextField label={t('routine_start_page')} value={startUrl} onCommit={setStartUrl} />
      {withIds(variables).map(({ id, name: from, example, sensitive }) => (
        <TextField
          key={id}
          trailing={
            !sensitive && (
              <IconButton
                icon={Pin}
                label={t('routine_make_constant', { name: from, example: example.slice(0, 40) })}
                onClick={() => sayIfRefused(updateRoutine({ routineId, makeConstant: from }))}
              />
            )
          }
          label={t('routine_variable_for', { example: sensitive ? '••••' : example.slice(0, 40) })}
          value={from}
          onCommit={(to) =>
            to.trim() === from
              ? undefined
              : to.trim()
                ? updateRoutine({ routineId, renameVariable: { from, to } })
                : required
          }
        />
      ))}
      {variables.some(({ sensitive }) => !sensitive) && <p class="hint">{t('routine_constant_hint')}</p>}
      {steps.length > 0 && (
        <SelectField
          label={t('routine_mode')}
          hint={t('routine_mode_hint')}
          value={mode}
          options={[
            ['steps', t('routine_mode_steps')],
            ['task', t('routine_mode_task')],
          ]}
          onCommit={(chosen) => updateRoutine({ routineId, mode: chosen })}
        />
      )}
    </>
  );
}
