import { ok } from '../result';
import { quote } from '../text';
import { z } from '../zod';
import { byIndex, defineAction, index } from './action';

const MAX_LISTED = 300;

export const getDropdownOptions = defineAction({
  name: 'get_dropdown_options',
  params: z.object({ index }),
  effect: 'changes',
  repeatable: true,
  label: 'options',
  step: { label: 'routine_step_click' },
  refs: byIndex,
  // A custom list has to be clicked open, and the model could name any button.
  operation: (_params, { target }) => (target?.tag === 'select' ? undefined : { kind: 'click', target }),
  async run({ index }, { browser, signal }) {
    const options = await browser.listOptions(index, signal);
    if (!options.ok) return options;
    const listed = options.value.slice(0, MAX_LISTED).map((option) => quote(option, 120));
    const rest = options.value.length - listed.length;
    return ok({
      message: `options: ${listed.join(', ') || 'none'}${rest ? `, and ${rest} more` : ''}`,
      pageTexts: options.value.slice(0, MAX_LISTED),
    });
  },
});
