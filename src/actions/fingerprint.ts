import type { ElementInfo } from '../page/element-info';
import { hashText } from '../text';
import { withoutClocks } from '../text/volatile';
import type { TargetedCall } from './action';

/** Equal for the same action on the same control with the same values, also after a reload. */
export function actionFingerprint({ call, target, onto }: TargetedCall): string {
  const { index: _index, to_index: _toIndex, ask_approval: _askApproval, ...params } = call.params;
  return hashText(JSON.stringify([call.name, params, identityOf(target), identityOf(onto)]));
}

function identityOf(element: ElementInfo | undefined): unknown {
  if (!element) return null;
  const { tag, name, value, frameUrl, attributes, context, form } = element;
  const shown = [name, context.heading, context.dialog, ...context.row].map(withoutClocks);
  return [tag, value, frameUrl, attributes.href, attributes.formaction, shown, form?.action, form?.fields];
}
