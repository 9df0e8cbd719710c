import type { Lead } from '../../page/gesture';
import { isEditable, isTextControl } from '../roles';
import { focusedElement } from '../tree';
import type { Reporter } from './reporter';
import { isMultiline } from './typing';

/** What is selected in an editor is a step if a toolbar's button then works on it. */
export function recordSelections(reporter: Reporter): void {
  reporter.leadFinders.push(({ control }): Lead[] => {
    const field = focusedElement();
    if (!control || !field || field === control || !isEditable(field) || !isMultiline(field)) return [];
    if (isEditable(control) || reporter.tools.isSensitive(field)) return [];
    const text = isTextControl(field)
      ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0)
      : String(getSelection());
    return text.trim() ? [{ gesture: { kind: 'highlight', text: text.trim() }, target: reporter.describe(field) }] : [];
  });
}
