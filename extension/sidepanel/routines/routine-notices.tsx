// What a routine's page asks of the user before it is run.
import type { VNode } from 'preact';
import { awaitsChoice } from '../../../src/routines/edits/model-steps';
import { allSteps } from '../../../src/routines/program';
import type { Routine } from '../../../src/routines/routine';
import { variablesInUse } from '../../../src/routines/versions';
import { t, word } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { sayIfRefused } from '../components/fields';
import { updateRoutine } from './state';

export function stepsAwaitingChoice(routine: Routine): number[] {
  return allSteps(routine.current.procedure.steps).flatMap((step, at) => (awaitsChoice(routine, step) ? at + 1 : []));
}

export function LiteralNotice({ routine }: { routine: Routine }): VNode | null {
  const numbers = stepsAwaitingChoice(routine).join(t('routine_list_separator'));
  if (!routine.literal || routine.mode !== 'steps') return null;
  return (
    <Banner tone="info">
      {t('routine_literal')}
      {numbers && <strong class="own-line">{t('routine_literal_choices', { numbers })}</strong>}
      <span class="own-line hint">{word(routine.literal)}</span>
    </Banner>
  );
}

export function DateQuestions({ routine }: { routine: Routine }): VNode {
  const { routineId } = routine;
  return (
    <>
      {variablesInUse(routine).map(({ name, example, dateChoices }) => {
        const choices = dateChoices?.map((format) => (
          <Button key={format} onClick={() => sayIfRefused(updateRoutine({ routineId, dateFormat: { name, format } }))}>
            {t(format.startsWith('D') ? 'routine_day_first' : 'routine_month_first')}
          </Button>
        ));
        return (
          choices && (
            <Banner key={name} tone="warning" actions={choices}>
              {t('routine_date_question', { name, example })}
            </Banner>
          )
        );
      })}
    </>
  );
}
