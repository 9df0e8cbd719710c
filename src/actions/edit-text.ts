import { z } from '../zod';
import { byIndex, defineAction, format, index, reportEffects } from './action';

export const editText = defineAction({
  name: 'edit_text',
  description:
    'Replace the one occurrence of find in a field or editor, on screen or not. Without find, append text as given.',
  params: z.object({ index, text: z.string(), find: z.string().optional(), format }),
  effect: 'changes',
  gesture: 'type',
  repeatable: false,
  label: ({ find }) => (find ? 'replace' : 'add_text'),
  step: {
    label: ({ judged, params }) =>
      judged ? 'routine_step_compose' : params.find ? 'routine_step_replace' : 'routine_step_append',
    text: { param: 'text', is: 'typed' },
    needsTarget: true,
  },
  refs: byIndex,
  misread: (_name, value) =>
    typeof value === 'string' && value ? 'Give the old text as find, and the new as text.' : undefined,
  operation: ({ text, find }, { target }) => target && { kind: 'type', target, text, partial: { find } },
  run: ({ index, text, find, format }, { browser, signal }) =>
    reportEffects(browser.editText(index, find, { text, format }, signal)),
});
