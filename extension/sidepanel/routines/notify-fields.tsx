import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { MessageKey } from '../../../src/notice';
import { COMPARISONS, type Condition, type NotifyRule } from '../../../src/routines/schedule';
import { t } from '../../messaging/i18n';
import { SelectField, TextField } from '../components/fields';
import type { Problem } from '../state/settings';

const COMPARISON_NAMES: Record<Condition['comparison'], MessageKey> = {
  '<': 'routine_compare_less',
  '<=': 'routine_compare_at_most',
  '=': 'routine_compare_equal',
  '!=': 'routine_compare_unequal',
  '>=': 'routine_compare_at_least',
  '>': 'routine_compare_more',
  contains: 'routine_compare_contains',
};

interface NotifyFieldsProps {
  outputs: string[];
  rule?: NotifyRule;
  onCommit(rule: NotifyRule | undefined): Promise<Problem>;
}

export function NotifyFields({ outputs, rule, onCommit }: NotifyFieldsProps): VNode {
  // A condition can be stored only once it has a value that suits its output.
  const draft = useSignal<Condition | undefined>(undefined);
  const shown = draft.value ?? rule;
  const change = async (next: NotifyRule | undefined): Promise<Problem> => {
    draft.value = next?.when === 'condition' ? next : undefined;
    if (draft.value && !draft.value.value.trim()) return undefined;
    const problem = await onCommit(next);
    if (!problem && draft.value === next) draft.value = undefined;
    return problem;
  };
  const rules: Record<NotifyRule['when'] | 'always', NotifyRule | undefined> = {
    always: undefined,
    changed: { when: 'changed' },
    condition: { when: 'condition', output: outputs[0] ?? '', comparison: '<', value: '' },
  };
  return (
    <>
      <SelectField
        label={t('routine_notify')}
        hint={shown && t('routine_notify_hint')}
        value={shown?.when ?? 'always'}
        options={(['always', 'changed', 'condition'] as const).map((when) => [when, t(`routine_notify_${when}`)])}
        onCommit={(when) => change(rules[when])}
      />
      {shown?.when === 'condition' && (
        <>
          <div class="field-columns">
            <SelectField
              label={t('routine_notify_output')}
              value={shown.output}
              options={outputs.map((name) => [name, name])}
              onCommit={(output) => change({ ...shown, output })}
            />
            <SelectField
              label={t('routine_notify_comparison')}
              value={shown.comparison}
              options={COMPARISONS.map((comparison) => [comparison, t(COMPARISON_NAMES[comparison])])}
              onCommit={(comparison) => change({ ...shown, comparison })}
            />
          </div>
          <TextField
            label={t('routine_notify_value')}
            hint={draft.value && t('routine_notify_unsaved')}
            value={shown.value}
            onCommit={(value) => change({ ...shown, value })}
          />
        </>
      )}
    </>
  );
}
