import { useSignal } from '@preact/signals';
import { Braces, Sparkles, TextCursorInput, Trash2, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { fixedValuesOf, makeInput } from '../../../src/routines/edits/make-input';
import { canTakeBack } from '../../../src/routines/edits/model-steps';
import { listOf, valuesFor } from '../../../src/routines/edits/places';
import { type StepText, textsOf } from '../../../src/routines/edits/set-text';
import { headDiffers } from '../../../src/routines/edits/step-parts';
import { isActionStep, type Procedure, type Step } from '../../../src/routines/procedure';
import { allSteps, valueForms } from '../../../src/routines/program';
import { nameFor } from '../../../src/routines/record/variables';
import type { Routine } from '../../../src/routines/routine';
import { outline } from '../../../src/routines/template';
import { truncate } from '../../../src/text';
import { t } from '../../messaging/i18n';
import { Button } from '../components/button';
import { SelectField, SwitchField, sayIfRefused } from '../components/fields';
import { EditForm, FormField } from './edit-form';
import { keepIn, updateRoutine } from './state';

/** The one step that is being edited. */
export interface Opened {
  number: number;
  revision: number;
  form: 'menu' | 'input' | StepText['field'];
}

interface StepProps {
  routine: Routine;
  step: Step;
  number: number;
  /** Without a form, closes the editor. */
  onOpen(form?: Opened['form']): void;
}

function labelOf(step: Step, { field, kind }: StepText): string {
  if (field === 'where' || step.kind === 'if') return t('routine_change_condition');
  if (step.kind === 'compute') return t('routine_change_expression');
  if (kind === 'plain') return t(field === 'find' ? 'routine_change_find' : 'routine_change_text');
  return t(kind === 'address' ? 'routine_change_address' : 'routine_change_query');
}

export function StepEditor({ form, ...props }: StepProps & { form: Opened['form'] }): VNode {
  const { routine, step, number, onOpen } = props;
  const { routineId } = routine;
  const texts = textsOf(step);
  const text = texts.find(({ field }) => field === form);
  if (text) return <TextForm {...props} text={text} />;
  if (form === 'input') return <InputForm {...props} />;
  return (
    <div class="step-actions">
      {texts.map((each) => (
        <Button key={each.field} look="text" icon={TextCursorInput} onClick={() => onOpen(each.field)}>
          {labelOf(step, each)}
        </Button>
      ))}
      {fixedValuesOf(step).length > 0 && (
        <Button look="text" icon={Braces} onClick={() => onOpen('input')}>
          {t('routine_make_input')}
        </Button>
      )}
      {isActionStep(step) && step.kind !== 'ask' && (
        <Button
          look="text"
          icon={Sparkles}
          onClick={() => sayIfRefused(updateRoutine({ routineId, handToModel: step.id }))}
        >
          {t('routine_hand_to_model')}
        </Button>
      )}
      {canTakeBack(step) && (
        <Button look="text" icon={Undo2} onClick={() => sayIfRefused(updateRoutine({ routineId, takeBack: step.id }))}>
          {t('routine_take_back')}
        </Button>
      )}
      <Button look="text" icon={Trash2} onClick={() => sayIfRefused(updateRoutine({ routineId, removeStep: step.id }))}>
        {t(allSteps([step]).length > 1 ? 'routine_remove_block' : 'routine_remove_step', { number })}
      </Button>
    </div>
  );
}

/** For a step of a literal recording whose value the task does not account for. */
export function StepChoice({ routine: { routineId }, step, number, onOpen }: StepProps): VNode {
  const hasText = textsOf(step).length > 0;
  return (
    <fieldset class="entry-editor step-choice" aria-label={t('routine_choice_for', { number })}>
      <p class="hint">
        {t(hasText ? 'routine_choice_text' : 'routine_choice_row', { row: fixedValuesOf(step)[0] ?? '' })}
      </p>
      <div class="buttons">
        <Button onClick={() => sayIfRefused(updateRoutine({ routineId, takeBack: step.id }))}>
          {t(hasText ? 'routine_always_text' : 'routine_always_row')}
        </Button>
        {fixedValuesOf(step).length > 0 && (
          <Button onClick={() => onOpen('input')}>{t('routine_make_it_input')}</Button>
        )}
        <Button onClick={() => sayIfRefused(updateRoutine({ routineId, handToModel: step.id }))}>
          {t('routine_leave_to_model')}
        </Button>
      </div>
    </fieldset>
  );
}

function TextForm({ routine, step, text, onOpen }: StepProps & { text: StepText }): VNode {
  const { field, kind, template } = text;
  const typed = useSignal(outline(template));
  const names = listOf(valuesFor(routine.current.procedure, step, text));
  return (
    <EditForm
      onSave={() =>
        updateRoutine({ routineId: routine.routineId, setText: { step: step.id, field, text: typed.value } })
      }
      onClose={() => onOpen()}
    >
      <FormField
        label={labelOf(step, text)}
        hint={t(kind === 'sql' || kind === 'query' ? 'routine_sql_hint' : 'routine_places_hint', { names })}
        typed={typed}
        isLong
      />
    </EditForm>
  );
}

/** The numbers of the other steps that hold the value. */
function othersHolding(procedure: Procedure, step: Step, value: string): number[] {
  const wanted = { step: step.id, name: crypto.randomUUID(), value };
  const [here = [], everywhere = []] = [false, true].map((all) => {
    const edited = makeInput(procedure, { ...wanted, everywhere: all });
    return edited.ok ? allSteps(edited.value.steps) : [];
  });
  return everywhere.flatMap((each, at) => (headDiffers(each, here[at]) ? at + 1 : []));
}

function InputForm({ routine: { routineId, current }, step, onOpen }: StepProps): VNode {
  const { procedure } = current;
  const fixed = fixedValuesOf(step);
  const label = isActionStep(step) && step.text ? outline(step.target?.name ?? []) : '';
  const picked = useSignal(fixed[0] ?? '');
  const value = useSignal(picked.value);
  const name = useSignal(nameFor(label, [...procedure.variables, ...valueForms(procedure.steps)]));
  const everywhere = useSignal(true);
  const others = value.value.trim() ? othersHolding(procedure, step, value.value.trim()) : [];
  const pick = (text: string): undefined => {
    picked.value = text;
    value.value = text;
  };
  return (
    <EditForm
      onSave={() =>
        updateRoutine({
          routineId,
          makeInput: { step: step.id, name: name.value, value: value.value, everywhere: everywhere.value },
        })
      }
      onClose={() => onOpen()}
    >
      {fixed.length > 1 && (
        <SelectField
          label={t('routine_which_value')}
          value={picked.value}
          options={fixed.map((text) => [text, truncate(text, 60)])}
          onCommit={pick}
        />
      )}
      <FormField label={t('routine_value')} hint={t('routine_value_hint')} typed={value} isLong isRequired />
      <FormField label={t('routine_input_name')} typed={name} most={60} isRequired />
      {others.length > 0 && (
        <SwitchField
          label={t('routine_everywhere', { numbers: others.join(t('routine_list_separator')) })}
          value={everywhere.value}
          onCommit={keepIn(everywhere)}
        />
      )}
    </EditForm>
  );
}
