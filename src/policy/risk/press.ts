import type { ElementInfo } from '../../page/element-info';
import { foldLabel } from '../../text/fold-label';
import { isExempt } from './exemptions';
import { fieldsOf } from './fields';
import type { RiskKind } from './kinds';
import { kindStatedIn } from './labels';
import { kindOfWrite } from './naming';
import { structureOf } from './structure';
import { suspectedRisk } from './suspicion';

/** What pressing a button or a link would do. Its structure decides, and words do only where that is unknown. */
export function pressRisk(target: ElementInfo): RiskKind | undefined {
  const label = foldLabel(target.name);
  const question = target.attributes['data-confirm'];
  if (question) return kindStatedIn(foldLabel(question)) ?? 'confirm';
  switch (structureOf(target)) {
    case 'writes':
      return isExempt(target, label) ? undefined : kindOfWrite(target, label);
    case 'shows':
      return undefined;
    case 'unknown':
      return suspectedRisk(target, label);
  }
}

/** What submitting the form from one of its fields would do: the same as its default button. */
export function submissionRisk(field: ElementInfo): RiskKind | undefined {
  const { form, behaviour } = field;
  if (!form) return undefined;
  const risk = pressRisk({
    ...field,
    name: form.submitName,
    role: 'button',
    attributes: {},
    behaviour: { form: behaviour?.form, ...behaviour?.form?.button },
    form: { ...form, submits: true },
  });
  // A list's GET form has a token for its bulk actions, which need a ticked row.
  const hasTicked = fieldsOf(field).some(({ type, value }) => type === 'checkbox' && value !== '');
  if (risk === 'write' && field.attributes.type === 'search' && form.method === 'get' && !hasTicked) return undefined;
  // Without a `<form>`, the last button under a list is not what Enter in the box above it presses.
  const isList = !form.action && !field.context.dialog && fieldsOf(field).length > 1;
  return risk === 'delete' && isList ? undefined : risk;
}
