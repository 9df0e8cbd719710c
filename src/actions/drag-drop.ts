import { z } from '../zod';
import { defineAction, index, reportEffects } from './action';

export const dragDrop = defineAction({
  name: 'drag_drop',
  description: 'Drag onto to_index, or by dx and dy pixels.',
  params: z
    .object({ index, to_index: index.optional(), dx: z.number().optional(), dy: z.number().optional() })
    .refine(({ to_index, dx, dy }) => to_index !== undefined || Boolean(dx || dy), 'give to_index, dx or dy'),
  effect: 'changes',
  gesture: 'drag',
  repeatable: false,
  label: 'drag',
  step: { label: ({ onto }) => (onto ? 'routine_step_drag' : 'routine_step_drag_by'), needsTarget: true },
  refs: ({ index, to_index }) => ({ target: index, onto: to_index }),
  operation: (_params, { target, onto }) => target && { kind: 'drag', target, onto },
  run: ({ index, to_index, dx, dy }, { browser, signal }) =>
    reportEffects(browser.drag(index, { index: to_index, dx, dy }, signal)),
});
