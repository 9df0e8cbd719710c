import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { extractContent } from '../../../src/actions/extract-content';
import { describeStep } from '../../../src/routines/describe-step';
import { allSteps, placeSteps } from '../../../src/routines/program';
import type { Routine } from '../../../src/routines/routine';
import { currentPermissions } from '../../../src/routines/versions';
import { t, word } from '../../messaging/i18n';
import { IconButton } from '../components/button';
import { SelectField, SwitchField, sayIfRefused, TextField } from '../components/fields';
import { dotted } from '../format';
import { updateRoutine } from './state';

export function StepList({ routine: { routineId, current, reviewed } }: { routine: Routine }): VNode {
  const { startUrl, steps } = current.procedure;
  return (
    <>
      {startUrl && <p class="hint">{t('routine_starts_at', { url: startUrl })}</p>}
      <ol class="routine-steps">
        {placeSteps(steps).map(({ step }, at) => {
          const needsModel = step.kind === 'ask' || (step.kind === 'act' && step.action === extractContent.name);
          const remark = dotted(
            needsModel && t('routine_uses_model'),
            step.kind === 'act' && step.optional && t('routine_if_needed'),
          );
          return (
            <li key={step.id}>
              <span class="step-number">{at + 1}</span>
              <span class="two-lines">
                {describeStep(step, word)}
                {remark && <span class="hint">{remark}</span>}
              </span>
              {reviewed && (
                <IconButton
                  icon={X}
                  label={t('routine_remove_step', { number: at + 1 })}
                  onClick={() => sayIfRefused(updateRoutine({ routineId, removeStep: step.id }))}
                />
              )}
            </li>
          );
        })}
      </ol>
    </>
  );
}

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
  const { variables, steps } = current.procedure;
  const required = t('routine_name_missing');
  return (
    <>
      <TextField
        label={t('routine_name')}
        value={name}
        onCommit={(text) => (text.trim() ? updateRoutine({ routineId, name: text }) : required)}
      />
      {variables.map(({ name: from, example, sensitive }, at) => (
        <TextField
          key={at}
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
