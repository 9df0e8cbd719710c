import { z } from '../zod';
import { byIndex, defineAction, format, index, reportEffects } from './action';

export const inputText = defineAction({
  name: 'input_text',
  description:
    "Replace a field's whole content, or set a slider. Needs no click; does not submit. format markdown: headings, lists, links in rich text.",
  params: z.object({ index, text: z.string(), format }),
  effect: 'changes',
  gesture: 'type',
  repeatable: true,
  label: ({ text }) => (text === '' ? 'clear' : 'type'),
  step: {
    label: ({ judged }) => (judged ? 'routine_step_compose' : 'routine_step_type'),
    text: { param: 'text', is: 'typed' },
    needsTarget: true,
  },
  refs: byIndex,
  misread: (name, value) =>
    (/^(clear|replace|overwrite)/.test(name) ? value === false : /^(append|find|oldtext)$/.test(name) && value) ||
    value === 'append'
      ? 'It replaces all that the field holds; use edit_text to keep the rest.'
      : undefined,
  operation: ({ text }, { target }) => target && { kind: 'type', target, text },
  run: ({ index, text, format }, { browser, checkedInput, signal }) =>
    reportEffects(
      browser.inputText(
        index,
        { text: checkedInput, format, written: checkedInput === text ? undefined : text },
        signal,
      ),
    ),
});
