import { type Notice, notice } from '../notice';
import { isInSearch } from '../page/element-kind';
import { parseKeys } from '../page/keys';
import { z } from '../zod';
import { askApproval, defineAction, reportEffects } from './action';

/** Each of these can set something off again, and a long list of keys is shown cut. */
function repeatsIn(keys: unknown): Notice[] {
  const strokes = parseKeys(String(keys));
  const names = strokes.ok ? strokes.value.map(({ code }) => code) : [];
  return ['Enter', 'Space', 'Delete', 'Backspace'].flatMap((key) => {
    const count = names.filter((name) => name === key).length;
    return count > 1 ? notice('action_key_times', { key, count }) : [];
  });
}

export const sendKeys = defineAction({
  name: 'send_keys',
  description: 'In the focused element: "Enter", "Control+a", "ArrowDown Enter".',
  params: z.object({ keys: z.string().min(1), ...askApproval }),
  effect: 'changes',
  gesture: 'keys',
  repeatable: isInSearch,
  label: 'keys',
  manner: ({ keys }) => repeatsIn(keys),
  step: { label: 'routine_step_keys' },
  refs: () => ({ target: 'focused' }),
  operation: ({ keys }, { target }) => ({ kind: 'keys', keys, target }),
  run: ({ keys }, { browser, signal }) => reportEffects(browser.sendKeys(keys, signal)),
});
