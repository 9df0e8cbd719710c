import type { ActionCall } from '../../actions/action';
import { clickElement } from '../../actions/click-element';
import type { Snapshot } from '../../page/snapshot';
import { ok, type Result } from '../../result';
import { z } from '../../zod';
import type { Turn } from './history';
import type { CompactPage, Control, ControlKind } from './page';

export interface Decision {
  /** The model's sentence on the page. */
  page: string;
  /** What it copied from the page, if it answers. */
  found?: string;
  calls: Result<ActionCall[]>;
}

/** One shape that the model's reply may have at this step, read as the actions that it stands for. */
export interface ReplyForm {
  /** How to write it, if the system prompt does not say. */
  usage?: string;
  schema: z.ZodType<Decision>;
}

export interface Situation {
  page: Pick<Snapshot, 'map' | 'dialog'>;
  title: string;
  /** Equal for pages that read the same. */
  fingerprint: string;
  shown: CompactPage;
  turn: Turn;
  /** The user's standing instructions and secrets' placeholders, as the prompt gives them. */
  standing: string;
}

export const NOTHING_YET = 'nothing yet';

// Without bounds, a weak model writes on until its reply is cut off.
export const remark = z.string().max(300);
export const text = z.string().max(1500);

export function form<Shape extends z.ZodRawShape>(
  shape: Shape,
  read: (reply: z.output<z.ZodObject<Shape>>) => ActionCall | Result<ActionCall[]>,
  usage?: string,
): ReplyForm {
  // The order is that of writing: the model says what it sees before it chooses.
  const schema = z.strictObject({ page: remark, found: z.literal(NOTHING_YET), ...shape }).transform((written) => {
    const reply = written as z.output<z.ZodObject<Shape>> & { page: string; found: string };
    const calls = read(reply);
    return {
      page: reply.page,
      found: reply.found === NOTHING_YET ? undefined : reply.found,
      calls: 'ok' in calls ? calls : ok([calls]),
    };
  });
  return { schema, usage };
}

export function usable({ shown }: Situation, ...kinds: ControlKind[]): Control[] {
  return shown.controls.filter(({ kind, line }) => kinds.includes(kind) && !line.states.disabled);
}

export function needsValue({ kind, line: { states } }: Control): boolean {
  return kind === 'field' && Boolean(states.required) && !states.value;
}

export const labelsOf = (controls: Control[]): string[] => controls.map(({ label }) => label);

export function clickOn(controls: Control[], wanted: string): ActionCall {
  return clickElement.call({ index: controls.find(({ label }) => label === wanted)?.line.index ?? -1 });
}
