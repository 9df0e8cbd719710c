import type { ActionCall } from '../../actions/call';
import type { PageState } from '../../page/browser';
import { fail, ok, type Result } from '../../result';
import { sitesNamedIn } from '../../safety/named-sites';
import { z } from '../../zod';
import { ungroundedPart } from './grounding';
import { actionsIn, refusalBefore, type Turn, wasDone } from './history';
import { type CompactPage, type Control, type ControlKind, NO_BUTTON } from './page';

export interface Decision {
  /** The model's sentence on the page. */
  page: string;
  calls: Result<ActionCall[]>;
}

/** One shape that the model's reply may have at this step, read as the actions that it stands for. */
export interface ReplyForm {
  /** How to write it, if the system prompt does not say. */
  usage?: string;
  schema: z.ZodType<Decision>;
}

export interface Situation {
  page: Pick<PageState, 'map' | 'dialog' | 'wall'>;
  title: string;
  /** Equal for pages that read the same. */
  fingerprint: string;
  shown: CompactPage;
  turn: Turn;
}

export const NOTHING_YET = 'nothing yet';
/** Offered sooner, giving up is what a small model does on any page that lacks the answer. */
const ACTIONS_BEFORE_GIVING_UP = 3;
const FILLED_BEFORE = 'That is filled in already. Do something else.';

// Without bounds, a weak model writes on until its reply is cut off.
const remark = z.string().max(300);
const text = z.string().max(1500);

function call(name: string, params: ActionCall['params'] = {}): ActionCall {
  return { name, params };
}

function form<Shape extends z.ZodRawShape>(
  shape: Shape,
  read: (reply: z.output<z.ZodObject<Shape>>) => ActionCall | Result<ActionCall[]>,
  usage?: string,
): ReplyForm {
  // The order is that of writing: the model says what it sees before it chooses.
  const schema = z.strictObject({ page: remark, found: z.literal(NOTHING_YET), ...shape }).transform((written) => {
    const reply = written as z.output<z.ZodObject<Shape>> & { page: string };
    const calls = read(reply);
    return { page: reply.page, calls: 'ok' in calls ? calls : ok([calls]) };
  });
  return { schema, usage };
}

/** Only what this page allows, so that a server which enforces the schema leaves the model few ways to go wrong. */
export function formsFor(situation: Situation): ReplyForm[] {
  const { page, turn } = situation;
  if (page.dialog) {
    const usage = '"accept":true or "accept":false, to answer the dialog';
    return [form({ accept: z.boolean() }, ({ accept }) => call('handle_dialog', { accept }), usage)];
  }
  const taken = actionsIn(turn);
  const isStuck =
    !page.map || taken.length >= ACTIONS_BEFORE_GIVING_UP || taken.some(({ outcome }) => outcome !== 'ok');
  const forms = [
    answerForm(situation),
    fillForm(situation),
    clickForm(situation),
    scrollForm(situation),
    (!page.map || sitesNamedIn(turn.task).length > 0) &&
      form({ go_to_url: text.min(1) }, ({ go_to_url: url }) => call('go_to_url', { url }), '"go_to_url":"<address>"'),
    !page.map &&
      form(
        { search_google: text.min(1) },
        ({ search_google: query }) => call('search_google', { query }),
        '"search_google":"<words>"',
      ),
    page.wall === 'captcha' &&
      form(
        { ask_user: text.min(1) },
        ({ ask_user: question }) => call('ask_user', { question }),
        '"ask_user":"<request>", to have the user solve the CAPTCHA',
      ),
    isStuck &&
      form(
        { give_up: text.min(1) },
        ({ give_up: why }) => call('done', { text: why, success: false }),
        '"give_up":"<why>", if the task cannot be done',
      ),
  ];
  return forms.filter((offered) => offered !== false);
}

/** An answer that the page does not bear out is sent back once, and after that is not reported as a success. */
function answerForm({ shown, turn }: Situation): ReplyForm {
  return form({ found: remark, answer: text.min(1) }, ({ found, answer }) => {
    const doubt = ungroundedPart({ found, answer }, shown, turn);
    if (doubt && !refusalBefore(turn)) return fail(doubt);
    return call('done', { text: answer, success: !doubt });
  });
}

function usable({ shown }: Situation, ...kinds: ControlKind[]): Control[] {
  return shown.controls.filter(({ kind, line }) => kinds.includes(kind) && !line.states.disabled);
}

const labelsOf = (controls: Control[]): string[] => controls.map(({ label }) => label);

function clickOn(controls: Control[], wanted: string): ActionCall {
  return call('click_element', { index: controls.find(({ label }) => label === wanted)?.line.index });
}

function clickForm(situation: Situation): ReplyForm | false {
  const { turn, fingerprint } = situation;
  // Buttons are then reached through `fill`, which may stay empty.
  const isUnfilled = usable(situation, 'field').some(({ line: { states } }) => states.required && !states.value);
  // The same click on a page that reads the same can only lead in a circle.
  const controls = usable(
    situation,
    'link',
    'checkbox',
    'dropdown',
    ...(isUnfilled ? [] : (['button'] as const)),
  ).filter(({ line }) => line.tag !== 'select' && !wasDone(turn, fingerprint, { control: line.text, first: true }));
  return controls.length > 0 && form({ next: z.enum(labelsOf(controls)) }, ({ next }) => clickOn(controls, next));
}

function fillForm(situation: Situation): ReplyForm | false {
  const { turn, fingerprint } = situation;
  const fields = usable(situation, 'field', 'dropdown', 'checkbox').filter(({ line }) => !line.states.readonly);
  if (fields.length === 0 || refusalBefore(turn) === FILLED_BEFORE) return false;
  const buttons = usable(situation, 'button');
  const values = fields.map(
    ({ kind, label }) => [label, (kind === 'checkbox' ? z.boolean() : text).optional()] as const,
  );
  const shape = {
    // Not used. Asked to choose between filling and clicking, a small model fills in any search box; by name it does not.
    next: z.enum(labelsOf([...fields, ...buttons])),
    fill: z.strictObject(Object.fromEntries(values)),
    submit: z.enum([...labelsOf(buttons), ...Object.values(NO_BUTTON)]),
  };
  return form(shape, ({ fill, submit }) => {
    const filled = fields.flatMap((field) => {
      const entry = callToEnter(field, fill[field.label]);
      return entry ? { entry, control: field.line.text } : [];
    });
    const calls = filled.map(({ entry }) => entry);
    if (submit === NO_BUTTON.enter) calls.push(call('send_keys', { keys: 'Enter' }));
    else if (submit !== NO_BUTTON.none) calls.push(clickOn(buttons, submit));
    const attempts =
      filled.length > 0
        ? filled.map(({ entry, control }) => ({ control, text: entry.params.text }))
        : [{ first: true }];
    return calls.length === 0 || attempts.every((attempt) => wasDone(turn, fingerprint, attempt))
      ? fail(FILLED_BEFORE)
      : ok(calls);
  });
}

/** Nothing for an empty text, which a small model writes for a field that it means to leave alone. */
function callToEnter({ kind, line: { index, states } }: Control, value: unknown): ActionCall | undefined {
  if (typeof value === 'boolean')
    return value === (states.checked === true) ? undefined : call('click_element', { index });
  if (typeof value !== 'string' || value === '' || value === states.value) return undefined;
  return call(kind === 'dropdown' ? 'select_dropdown_option' : 'input_text', { index, text: value });
}

function scrollForm(situation: Situation): ReplyForm | false {
  const { map } = situation.page;
  const regions = usable(situation, 'region');
  // An app that keeps its content in a box scrolls that, and not the page.
  const targets = {
    down: map?.hasMoreBelow ? {} : scrollable(regions, 'below'),
    up: map?.hasMoreAbove ? {} : scrollable(regions, 'above'),
  };
  const ways = (['down', 'up'] as const).filter((way) => targets[way]);
  const usage = `${ways.map((way) => `"scroll":"${way}"`).join(' or ')}, to see more of this page`;
  return (
    ways.length > 0 && form({ scroll: z.enum(ways) }, ({ scroll }) => call(`scroll_${scroll}`, targets[scroll]), usage)
  );
}

function scrollable(regions: Control[], side: 'above' | 'below'): { index: number } | undefined {
  const region = regions.findLast(({ line }) => line.states[side] !== '0px');
  return region && { index: region.line.index };
}
