import { signal, useSignal } from '@preact/signals';
import { TriangleAlert } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { actionLine, effectLine } from '../../../src/run/action-line';
import { t, word } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import type { TeachingState } from '../../messaging/teach-control';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { confirm } from '../components/confirmation';
import { command } from '../state/commands';
import type { Problem } from '../state/settings';
import { openRoutine } from './state';
import { teaching } from './teach-state';

/** Outlasts a look at another view. */
const sentence = signal('');

/** The recording that is on, or that waits to be saved. */
export function TeachView(): VNode {
  const state = teaching.value;
  return (
    <div class="scroller routines">
      {state.reason && <Banner tone="warning">{state.reason}</Banner>}
      {state.status === 'stopped' ? <SaveForm {...state} /> : <p class="hint">{t('teach_recording_hint')}</p>}
      <Steps {...state} />
    </div>
  );
}

function Steps({ steps, gaps }: TeachingState): VNode {
  const gapsAfter = (count: number): VNode[] =>
    gaps
      .filter(({ after }) => after === count)
      .map(({ text }) => (
        <li key={text} class="teach-gap">
          <TriangleAlert />
          <span>{text}</span>
        </li>
      ));
  return (
    <ol class="teach-steps" aria-label={t('teach_title')}>
      {gapsAfter(0)}
      {steps.map((step, at) => {
        const effect = effectLine(step.effects);
        return (
          <Fragment key={at}>
            <li>
              <span class="hint">{at + 1}</span>
              <span>
                {actionLine(step, t)}
                {effect && <span class="hint">{word(effect)}</span>}
              </span>
            </li>
            {gapsAfter(at + 1)}
          </Fragment>
        );
      })}
    </ol>
  );
}

function SaveForm({ steps, gaps, secrets }: TeachingState): VNode {
  const isSaving = useSignal(false);
  const problem = useSignal<Problem>(undefined);
  const save = async (event: Event): Promise<void> => {
    event.preventDefault();
    const task = sentence.value.trim();
    problem.value = task ? undefined : t('teach_task_missing');
    if (!task) return;
    isSaving.value = true;
    const reply = await sendControl('teach.save', { task });
    isSaving.value = false;
    if (reply.ok) {
      sentence.value = '';
      openRoutine(reply.value.routineId);
    } else problem.value = reply.error;
  };
  const discard = async (): Promise<void> => {
    const question = { title: t('teach_discard_title'), text: t('teach_discard_text'), action: t('teach_discard') };
    if ((steps.length === 0 || (await confirm(question))) && (await command('teach.discard', {}))) sentence.value = '';
  };
  return (
    <form class="entry-editor" onSubmit={save}>
      <div class="field lines">
        <label for="teach-task">{t('teach_task')}</label>
        <textarea
          id="teach-task"
          ref={focusOn}
          aria-describedby="teach-task-hint"
          readOnly={isSaving.value}
          value={sentence.value}
          onInput={({ currentTarget }) => (sentence.value = currentTarget.value)}
        />
        <p id="teach-task-hint" class="hint">
          {t('teach_task_hint')}
        </p>
      </div>
      {secrets.map((secret) => (
        <Banner key={`${secret.name} ${secret.site}`} tone="info">
          {t('teach_secret', secret)}
        </Banner>
      ))}
      {steps.length === 0 && <Banner tone="info">{t('teach_no_steps')}</Banner>}
      {gaps.length > 0 && <Banner tone="warning">{t('teach_has_gaps')}</Banner>}
      {problem.value && <Banner tone="error">{problem.value}</Banner>}
      <div class="buttons end">
        <Button disabled={isSaving.value} onClick={discard}>
          {t('teach_discard')}
        </Button>
        <Button type="submit" look="filled" disabled={isSaving.value}>
          {t(isSaving.value ? 'teach_saving' : 'routine_save_as')}
        </Button>
      </div>
    </form>
  );
}

function focusOn(field: HTMLTextAreaElement | null): void {
  field?.focus();
}
