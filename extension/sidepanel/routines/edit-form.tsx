import { type Signal, useSignal } from '@preact/signals';
import type { ComponentChildren, TargetedEvent, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { t } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import type { Problem } from '../state/settings';

interface EditFormProps {
  onSave(): Promise<Problem>;
  /** After a save that was not refused, too. */
  onClose(): void;
  children: ComponentChildren;
}

/** Fields that are saved together, and once however often Save is pressed. */
export function EditForm({ onSave, onClose, children }: EditFormProps): VNode {
  const isSaving = useSignal(false);
  const problem = useSignal<Problem>(undefined);
  const save = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isSaving.value) return;
    isSaving.value = true;
    problem.value = await onSave();
    isSaving.value = false;
    if (!problem.value) onClose();
  };
  return (
    <form class="entry-editor" ref={focusFirstField} onSubmit={save}>
      {children}
      {problem.value && <Banner tone="error">{problem.value}</Banner>}
      <div class="buttons end">
        <Button onClick={onClose}>{t('panel_cancel')}</Button>
        <Button type="submit" look="filled">
          {t('routine_save')}
        </Button>
      </div>
    </form>
  );
}

function focusFirstField(form: HTMLFormElement | null): void {
  // A ref is set before the children of a new element are in the document.
  queueMicrotask(() => {
    form?.querySelector<HTMLElement>('input, textarea, select')?.focus();
    form?.scrollIntoView({ block: 'nearest' });
  });
}

interface FormFieldProps {
  label: string;
  hint?: string;
  typed: Signal<string>;
  /** It may have several lines. */
  isLong?: boolean;
  isRequired?: boolean;
  most?: number;
}

export function FormField({ label, hint, typed, isLong, isRequired, most }: FormFieldProps): VNode {
  const id = useId();
  const control = {
    id,
    value: typed.value,
    required: isRequired,
    maxLength: most,
    spellcheck: false,
    autocomplete: 'off',
    'aria-describedby': `${id}-hint`,
    onInput: ({ currentTarget }: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>): void => {
      typed.value = currentTarget.value;
      // `required` is content with spaces.
      currentTarget.setCustomValidity(isRequired && !typed.value.trim() ? t('routine_error_text_missing') : '');
    },
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {isLong ? <textarea {...control} /> : <input {...control} />}
      <p id={`${id}-hint`} class="hint">
        {hint}
      </p>
    </div>
  );
}
