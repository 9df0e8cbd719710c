import { type Signal, useSignal } from '@preact/signals';
import { Pencil } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { describeWhole } from '../../../src/routines/describe-step';
import { awaitsChoice } from '../../../src/routines/edits/model-steps';
import type { Step } from '../../../src/routines/procedure';
import { placeSteps, valueForms } from '../../../src/routines/program';
import type { Routine } from '../../../src/routines/routine';
import { stepNotes, usesModel } from '../../../src/routines/step-notes';
import { TODAY } from '../../../src/routines/variable';
import { t, word } from '../../messaging/i18n';
import { IconButton } from '../components/button';
import { type Opened, StepChoice, StepEditor } from './step-editor';

interface BlockProps {
  routine: Routine;
  steps: Step[];
  opened: Signal<Opened | undefined>;
}

export function StepList({ routine }: { routine: Routine }): VNode {
  const { startUrl, steps } = routine.current.procedure;
  const opened = useSignal<Opened | undefined>(undefined);
  return (
    <>
      {startUrl && <p class="hint">{t('routine_starts_at', { url: startUrl })}</p>}
      <Block routine={routine} steps={steps} opened={opened} />
    </>
  );
}

/** Keyed by position, since an edit gives steps new ids and the focus should stay where it is. */
function Block({ steps, ...rest }: BlockProps): VNode {
  return (
    <ol class="routine-steps">
      {steps.map((step, at) => (
        <Item key={at} step={step} {...rest} />
      ))}
    </ol>
  );
}

function Item({ step, ...shared }: Omit<BlockProps, 'steps'> & { step: Step }): VNode {
  const { routine, opened } = shared;
  const { reviewed, revision, current } = routine;
  const number = placeSteps(current.procedure.steps).findIndex((placed) => placed.step.id === step.id) + 1;
  // After an edit or an undo, another step may have this number.
  const form = opened.value?.number === number && opened.value.revision === revision ? opened.value.form : undefined;
  const open = (wanted?: Opened['form']): void => {
    opened.value = wanted && { number, revision, form: wanted };
  };
  return (
    <li>
      <div class="routine-step">
        <span class="step-number">{number}</span>
        <span class="two-lines">
          <span>{withPlaces(describeWhole(step, word), routine)}</span>
          {usesModel(step) && <span class="hint uses-model">{t('routine_uses_model')}</span>}
          {stepNotes(step, word, !reviewed).map((note) => (
            <span key={note} class="hint">
              {withPlaces(note, routine)}
            </span>
          ))}
        </span>
        {reviewed && (
          <IconButton
            icon={Pencil}
            label={t('routine_edit_step', { number })}
            aria-expanded={form !== undefined}
            onClick={() => open(form ? undefined : 'menu')}
          />
        )}
      </div>
      {form ? (
        <StepEditor routine={routine} step={step} number={number} form={form} onOpen={open} />
      ) : (
        awaitsChoice(routine, step) && <StepChoice routine={routine} step={step} number={number} onOpen={open} />
      )}
      {(step.kind === 'if' || step.kind === 'each') && step.steps.length > 0 && (
        <Block steps={step.steps} {...shared} />
      )}
      {step.kind === 'if' && step.otherwise.length > 0 && (
        <>
          <p class="otherwise">{t('routine_otherwise')}</p>
          <Block steps={step.otherwise} {...shared} />
        </>
      )}
    </li>
  );
}

/** Marks the places of the routine's values in a text. */
export function withPlaces(text: string, { current: { procedure } }: Routine): ComponentChildren {
  const places = [{ name: TODAY }, ...procedure.variables, ...valueForms(procedure.steps)].map(
    ({ name }) => `{${name}}`,
  );
  return text.split(/(\{[^{}]+\})/).map((part) => (places.includes(part) ? <span class="place">{part}</span> : part));
}
