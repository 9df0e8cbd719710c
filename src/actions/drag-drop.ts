import type { Point } from '../page/browser';
import { z } from '../zod';
import { defineAction, index, reportEffects } from './action';

/** Wider than any screen. Chrome never answers a move to a point that is far out of range. */
const MAX_PIXELS = 10_000;

const distance = z.number().min(-MAX_PIXELS).max(MAX_PIXELS).optional();
const coordinate = z.number().min(0).optional();

/** A point counts before an index, except for the zeros with which some models fill every parameter. */
function pointOf({ index, x, y }: Record<string, unknown>): Point | undefined {
  return typeof x === 'number' && typeof y === 'number' && (x || y || index === undefined) ? { x, y } : undefined;
}

export const dragDrop = defineAction({
  name: 'drag_drop',
  description: 'From index or picture x,y; onto to_index or by dx,dy px.',
  params: z
    .object({
      index: index.optional(),
      to_index: index.optional(),
      dx: distance,
      dy: distance,
      x: coordinate,
      y: coordinate,
    })
    .refine(({ x, y }) => (x === undefined) === (y === undefined), 'give both x and y')
    .refine(({ index, x }) => index !== undefined || x !== undefined, 'give index, or x and y')
    .refine(({ to_index, dx, dy }) => to_index !== undefined || Boolean(dx || dy), 'give to_index, dx or dy'),
  effect: 'changes',
  gesture: 'drag',
  repeatable: false,
  label: (params) => (pointOf(params) ? 'drag_at' : 'drag'),
  step: {
    label: ({ params, onto, judged }) =>
      judged && pointOf(params) ? 'routine_step_drag_at' : onto ? 'routine_step_drag' : 'routine_step_drag_by',
    needsTarget: true,
    alwaysJudged: (params) => pointOf(params) !== undefined,
  },
  refs: (params) => ({ target: pointOf(params) ?? params.index, onto: params.to_index }),
  // Where the page cannot say what lies at the point, the press is as blind as a click there.
  operation: (_params, { target, onto }) => (target ? { kind: 'drag', target, onto } : { kind: 'click' }),
  run(params, { browser, signal }) {
    const { index = -1, to_index, dx, dy } = params;
    return reportEffects(browser.drag(pointOf(params) ?? index, { index: to_index, dx, dy }, signal));
  },
});
