// The parts of a step in which a value can stand.
import { type Notice, notice } from '../../notice';
import { fail, ok, type Result } from '../../result';
import type { Locator } from '../locator';
import {
  type ActionStep,
  type Expectation,
  isActionStep,
  type Part,
  type Procedure,
  type Source,
  type Step,
  stepTextOf,
} from '../procedure';
import { allSteps, mapSteps } from '../program';
import type { Template } from '../variable';

export type Edited = Result<Procedure, Notice>;

/** `query` is the SQL of a recorded action, whose values have no types. */
export type TextKind = 'plain' | 'address' | 'query' | 'sql';

interface PartChanges {
  text(template: Template, kind: TextKind): Template;
  locator(locator: Locator): Locator;
}

export function stepWithId({ steps }: Procedure, stepId: string): Result<Step, Notice> {
  const step = allSteps(steps).find(({ id }) => id === stepId);
  return step ? ok(step) : fail(notice('routine_error_no_such_step'));
}

export function withStep(procedure: Procedure, changed: Step): Procedure {
  return { ...procedure, steps: mapSteps(procedure.steps, (step) => (step.id === changed.id ? changed : step)) };
}

export function textKindOf({ action }: ActionStep): TextKind {
  const is = stepTextOf(action)?.is;
  return is === 'address' ? is : is === 'sql' ? 'query' : 'plain';
}

/** Changes what a step enters, reads, tests or picks its control by. The steps inside it are left alone. */
export function mapParts(step: Step, { text, locator }: PartChanges): Step {
  const plain = (template: Template): Template => text(template, 'plain');
  const part = (old: Part): Part => ({
    ...old,
    after: old.after && plain(old.after),
    before: old.before && plain(old.before),
  });
  const source = (old: Source): Source => {
    if (old.in === 'control') return { ...old, target: locator(old.target) };
    if (old.in === 'field') return { ...old, name: plain(old.name) };
    if (old.in === 'text') return { ...old, part: part(old.part) };
    return { ...old, key: old.key && { ...old.key, text: plain(old.key.text) }, part: part(old.part) };
  };
  switch (step.kind) {
    case 'read':
      return { ...step, from: source(step.from) };
    case 'compute':
      return { ...step, sql: text(step.sql, 'sql') };
    case 'output':
      return { ...step, value: plain(step.value) };
    case 'seek':
      return step;
    case 'if': {
      const old = step.condition;
      return { ...step, condition: 'sql' in old ? { sql: text(old.sql, 'sql') } : { shows: locator(old.shows) } };
    }
    case 'each':
      return {
        ...step,
        rows: 'sql' in step.rows ? { sql: text(step.rows.sql, 'sql') } : step.rows,
        values: step.values.map((value) => ({ ...value, part: part(value.part) })),
        where: step.where && text(step.where, 'sql'),
      };
    default:
      return {
        ...step,
        text: step.text && text(step.text, textKindOf(step)),
        find: step.find && plain(step.find),
        target: step.target && locator(step.target),
        onto: step.onto && locator(step.onto),
      };
  }
}

export function partsOf(step: Step): { texts: { template: Template; kind: TextKind }[]; locators: Locator[] } {
  const parts: ReturnType<typeof partsOf> = { texts: [], locators: [] };
  mapParts(step, {
    text(template, kind) {
      parts.texts.push({ template, kind });
      return template;
    },
    locator(locator) {
      parts.locators.push(locator);
      return locator;
    },
  });
  return parts;
}

/** Changes the words that a step expects of the page, which often repeat what was entered. */
export function mapEvidence(step: Step, change: (template: Template) => Template): Step {
  if (!isActionStep(step)) return step;
  const changed = ({ dialog, signs, proof, ...rest }: Expectation): Expectation => ({
    ...rest,
    dialog: dialog && change(dialog),
    signs: signs?.map(change),
    proof: proof && { ...proof, messages: proof.messages.map(change) },
  });
  return { ...step, expects: changed(step.expects), alsoExpects: step.alsoExpects?.map(changed) };
}

/** For a step that may now lead to another part of the site than it did in the recorded run. */
export function leadingAnywhere(step: ActionStep): ActionStep {
  const { navigates } = step.expects;
  return navigates ? { ...step, expects: { ...step.expects, navigates: { away: navigates.away } } } : step;
}

export function differs(a: unknown, b: unknown): boolean {
  // Parsing and spreading put the same keys in different orders.
  const sorted = (_key: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) !== JSON.stringify(b, sorted);
}

/** Whether the step itself differs, whatever the steps inside it do. */
export function headDiffers(a: Step, b: Step | undefined): boolean {
  return differs({ ...a, steps: [], otherwise: [] }, { ...b, steps: [], otherwise: [] });
}
