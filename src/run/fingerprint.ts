import type { Targets } from '../actions/action';
import type { ActionCall } from '../actions/call';
import type { Snapshot } from '../page/browser';
import type { ElementInfo } from '../page/element-info';
import { hashText } from '../text';

const CLOCKS = /\d+:\d\d(:\d\d)?(\.\d+)?|\d+\s*(ms|s|secs?|seconds?|mins?|minutes?)\b|\d+\s*(秒|分钟)/g;
const INDEX_MARKS = /\*?\[\d+\]/g;

/** Equal for pages that read the same, though their clocks and, after a reload, their indexes differ. */
export function pageFingerprint({ current, text }: Snapshot): string {
  return hashText(`${current.url}\n${text.replace(INDEX_MARKS, '').replace(CLOCKS, '')}`);
}

/** Equal for the same action on the same control with the same values, also after a reload. */
export function actionFingerprint({ call, target, onto }: Targets & { call: ActionCall }): string {
  const { index: _index, to_index: _toIndex, ask_approval: _askApproval, ...params } = call.params;
  return hashText(JSON.stringify([call.name, params, identityOf(target), identityOf(onto)]));
}

function identityOf(element: ElementInfo | undefined): unknown {
  if (!element) return null;
  const { tag, name, value, frameUrl, attributes, context, form } = element;
  const shown = [name, context.heading, context.dialog, ...context.row].map((text) => text.replace(CLOCKS, ''));
  return [tag, value, frameUrl, attributes.href, attributes.formaction, shown, form?.action, form?.fields];
}
