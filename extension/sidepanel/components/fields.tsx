import { useSignal } from '@preact/signals';
import { ChevronDown, Eye, EyeOff } from 'lucide-preact';
import type { ComponentChildren, TargetedEvent, VNode } from 'preact';
import { useId, useLayoutEffect } from 'preact/hooks';
import { t } from '../../messaging/i18n';
import { keepWorkerAwake, type Problem } from '../state/settings';
import { showToast } from '../state/toast';
import { useUnsaved } from '../state/unsaved';
import { IconButton } from './button';

interface FieldProps<Value> {
  label: string;
  hint?: ComponentChildren;
  value: Value;
  onCommit(value: Value): Promise<Problem> | Problem;
}

interface TextFieldProps extends FieldProps<string> {
  kind?: 'line' | 'lines' | 'secret' | 'number';
  placeholder?: string;
  /** Stands beside the input. */
  trailing?: ComponentChildren;
}

/** Commits when the user leaves it, presses Enter or closes the panel. Refused text stays in the field, with the reason below. */
export function TextField(props: TextFieldProps): VNode {
  const { label, hint, value, onCommit, kind = 'line', placeholder, trailing } = props;
  const id = useId();
  const [kept, keep] = useUnsaved(label);
  const typed = useSignal(typeof kept?.typed === 'string' ? kept.typed : undefined);
  const problem = useSignal<Problem>(kept?.problem);
  const revealed = useSignal(false);
  const commit = async (): Promise<void> => {
    const text = typed.value;
    if (text === undefined) return;
    // A closing panel hears nothing of a success, so the old refusal goes first.
    keep();
    problem.value = await onCommit(text);
    keep(problem.value ? { typed: text, problem: problem.value } : undefined);
    if (!problem.value && typed.value === text) typed.value = undefined;
  };
  useLayoutEffect(() => {
    document.addEventListener('visibilitychange', commit);
    return () => document.removeEventListener('visibilitychange', commit);
  });
  const isEdited = typed.value !== undefined;
  useLayoutEffect(() => (isEdited ? keepWorkerAwake() : undefined), [isEdited]);
  const control = {
    id,
    placeholder,
    value: typed.value ?? value,
    spellcheck: false,
    autocomplete: 'off',
    'aria-invalid': Boolean(problem.value),
    'aria-describedby': `${id}-note`,
    onInput: ({ currentTarget }: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>): void => {
      typed.value = currentTarget.value;
    },
    onBlur: commit,
  };
  const line = {
    ...control,
    inputMode: kind === 'number' ? 'decimal' : undefined,
    onKeyDown: ({ key, isComposing }: KeyboardEvent): unknown => key === 'Enter' && !isComposing && commit(),
  };
  const masked = kind === 'secret' && !revealed.value;
  return (
    <div class={`field ${kind}`}>
      <label for={id}>{label}</label>
      <div class="field-row">
        {kind === 'lines' ? (
          <textarea {...control} />
        ) : (
          <input {...line} {...(masked ? { type: 'password' } : { type: 'text' })} />
        )}
        {kind === 'secret' && (
          <IconButton
            icon={masked ? Eye : EyeOff}
            label={t(masked ? 'settings_show' : 'settings_hide')}
            onClick={() => (revealed.value = masked)}
          />
        )}
        {trailing}
      </div>
      <p id={`${id}-note`} class={problem.value ? 'problem' : 'hint'} aria-live="polite">
        {problem.value ?? hint}
      </p>
    </div>
  );
}

interface NumberFieldProps extends FieldProps<number> {
  min: number;
}

/** For whole numbers, which may be typed with thousands separators. */
export function NumberField({ value, min, onCommit, ...rest }: NumberFieldProps): VNode {
  const commit = (text: string): Promise<Problem> | Problem => {
    const digits = text
      .normalize('NFKC')
      .trim()
      .replace(/[,\s](?=\d{3}\b)/g, '');
    const valid = /^\d{1,15}$/.test(digits) && Number(digits) >= min;
    return valid ? onCommit(Number(digits)) : t('settings_whole_number', { min });
  };
  return <TextField {...rest} kind="number" value={String(value)} onCommit={commit} />;
}

interface SelectFieldProps<Value> extends FieldProps<Value> {
  options: [value: Value, label: string][];
}

export function SelectField<Value extends string>(props: SelectFieldProps<Value>): VNode {
  const { label, hint, value, options, onCommit } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="field-row">
        <select
          id={id}
          value={value}
          aria-describedby={`${id}-note`}
          onChange={({ currentTarget }) => sayIfRefused(onCommit(currentTarget.value as Value))}
        >
          {options.map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
        <ChevronDown />
      </div>
      <p id={`${id}-note`} class="hint">
        {hint}
      </p>
    </div>
  );
}

export function SwitchField({ label, value, onCommit }: Omit<FieldProps<boolean>, 'hint'>): VNode {
  return (
    <label class="switch-field">
      {label}
      <input
        type="checkbox"
        role="switch"
        checked={value}
        aria-checked={value}
        onChange={({ currentTarget }) => sayIfRefused(onCommit(currentTarget.checked))}
      />
    </label>
  );
}

export async function sayIfRefused(outcome: Promise<Problem> | Problem): Promise<void> {
  const problem = await outcome;
  if (problem) showToast(problem);
}
