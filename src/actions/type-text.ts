import { keysThatType } from '../page/keys';
import { failure } from '../result';
import { z } from '../zod';
import { defineAction, format, reportEffects } from './action';

export const typeText = defineAction({
  name: 'type_text',
  description: 'At the caret of the focused element, a canvas too.',
  params: z.object({ text: z.string().min(1), format }),
  effect: 'changes',
  gesture: 'type',
  repeatable: false,
  label: 'type_here',
  step: {
    label: ({ judged }) => (judged ? 'routine_step_compose' : 'routine_step_type_here'),
    text: { param: 'text', is: 'typed' },
  },
  refs: () => ({ target: 'focused' }),
  misread: (name) => (name === 'index' ? 'Use input_text or edit_text, or click the element first.' : undefined),
  // Outside a field, each character is a key that may be a shortcut.
  operation: ({ text }, { target }) =>
    target?.editable
      ? { kind: 'type', target, text, partial: { atCaret: true } }
      : { kind: 'keys', keys: keysThatType(text), target },
  async run({ text, format }, { browser, signal, target }) {
    if (target?.editable) return reportEffects(browser.typeText({ text, format }, signal));
    const takesKeys = target?.tag === 'canvas' || /^(application|grid|gridcell|textbox)$/.test(target?.role ?? '');
    if (!takesKeys)
      return failure(
        'wrong_target',
        'Nothing that takes text has the focus; click a field or cell first, or use input_text',
      );
    if (/[\n\r\t]/.test(text)) return failure('invalid', 'Type one line here, and press Enter or Tab with send_keys');
    return reportEffects(browser.sendKeys(keysThatType(text), signal));
  },
});
