// Changing a step's text, condition or expression, and the task's text.
import { type Notice, notice } from '../../notice';
import { fail, ok } from '../../result';
import { truncate } from '../../text';
import { hasPhrase } from '../../text/words';
import { isWebUrl } from '../../url';
import type { RunSelect } from '../expression';
import { exampleValues } from '../inputs';
import { isActionStep, type Procedure, type Step } from '../procedure';
import { allSteps, mapSteps } from '../program';
import { hasFixedHost } from '../record/addresses';
import { isTelling } from '../record/generalize';
import { fill, slotsOf } from '../template';
import type { Slot, Template } from '../variable';
import { sqlFault } from './check-sql';
import { canTakeBack, takenBack } from './model-steps';
import { parsePlaces, valuesFor } from './places';
import { masked, replacePhrase, replaceSlots, usesValue } from './rewrite';
import {
  differs,
  type Edited,
  leadingAnywhere,
  mapEvidence,
  partsOf,
  stepWithId,
  type TextKind,
  textKindOf,
  withStep,
} from './step-parts';

export const TEXT_FIELDS = ['text', 'find', 'sql', 'where'] as const;

export interface StepText {
  field: (typeof TEXT_FIELDS)[number];
  kind: TextKind;
  template: Template;
  /** The step with another text there. */
  put(template: Template): Step;
}

/** The texts of a step that the user can change. */
export function textsOf(step: Step): StepText[] {
  const one = (
    field: StepText['field'],
    kind: TextKind,
    template: Template | undefined,
    put: StepText['put'],
  ): StepText[] => (template ? [{ field, kind, template, put }] : []);
  if (step.kind === 'compute') return one('sql', 'sql', step.sql, (sql) => ({ ...step, sql }));
  if (step.kind === 'output') return one('text', 'plain', step.value, (value) => ({ ...step, value }));
  if (step.kind === 'if' && 'sql' in step.condition)
    return one('sql', 'sql', step.condition.sql, (sql) => ({ ...step, condition: { sql } }));
  if (step.kind === 'each')
    return [
      ...one('sql', 'sql', 'sql' in step.rows ? step.rows.sql : undefined, (sql) => ({ ...step, rows: { sql } })),
      ...one('where', 'sql', step.where ?? [], (where) => ({ ...step, where: where.length ? where : undefined })),
    ];
  if (!isActionStep(step) || (step.kind === 'ask' && !canTakeBack(step))) return [];
  const kind = textKindOf(step);
  const own = takenBack(step);
  return [
    ...one('find', 'plain', step.find, (find) => ({ ...own, find })),
    ...one('text', kind, step.text, (text) => ({ ...(kind === 'address' ? leadingAnywhere(own) : own), text })),
  ];
}

function faultIn(
  procedure: Procedure,
  { field, kind, template: old }: StepText,
  template: Template,
): Notice | undefined {
  const isNeeded = field === 'find' || (kind !== 'plain' && field !== 'where');
  if (isNeeded && template.length === 0) return notice('routine_error_text_missing');
  const isPassword = procedure.variables.some(({ name, sensitive }) => sensitive && usesValue(old, name));
  if (isPassword && slotsOf(template).length === 0 && !/^(<secret>[^<>]*<\/secret>)?$/.test(masked(template)))
    return notice('routine_error_password_constant');
  if (kind !== 'address') return undefined;
  // An input that is a whole address may stay one.
  const keepsStart =
    typeof old[0] === 'object' &&
    !differs(old[0], template[0]) &&
    (template.length === 1 || /^[/?#]/.test(String(template[1])));
  if (slotsOf(template).length > 0 && !keepsStart && !hasFixedHost(template)) return notice('routine_error_host');
  const address = fill(template, exampleValues(procedure));
  const url = isWebUrl(address) ? address : `https://${address}`;
  return URL.canParse(url) ? undefined : notice('routine_bad_address', { address: truncate(address, 100) });
}

/** Whether any step enters the value, or picks, reads or tests by it. */
function isInUse({ steps }: Procedure, value: string | Slot): boolean {
  const holds = (template: Template): boolean =>
    typeof value === 'string' ? hasPhrase(masked(template), value) : usesValue(template, value.variable);
  return allSteps(steps)
    .map(partsOf)
    .some(
      ({ texts, locators }) =>
        texts.some(({ template }) => holds(template)) ||
        locators.some(({ name, keys }) => holds([...name, ...keys.map(({ slot }) => slot)])),
    );
}

/** The task and the page's answers repeat what is entered, so they follow a value that has been replaced for good. */
function followed(procedure: Procedure, [was, ...rest]: Template, now: Template): Procedure {
  if (was === undefined || rest.length > 0 || now.length === 0 || isInUse(procedure, was)) return procedure;
  if (typeof was === 'string' && !isTelling(was)) return procedure;
  const follow = (template: Template): Template =>
    typeof was === 'string' ? replacePhrase(template, was, now) : replaceSlots(template, was.variable, () => now);
  // The task is filled in before any step has given a value.
  const fitsTask = slotsOf(now).every(({ variable }) => procedure.variables.some(({ name }) => name === variable));
  return {
    ...procedure,
    goal: fitsTask ? follow(procedure.goal) : procedure.goal,
    steps: mapSteps(procedure.steps, (step) => mapEvidence(step, follow)),
  };
}

/** A step of the model's is taken back, since the user has said what it enters. */
export async function setText(
  procedure: Procedure,
  { step: stepId, field, text }: { step: string; field?: StepText['field']; text: string },
  select: RunSelect,
): Promise<Edited> {
  const found = stepWithId(procedure, stepId);
  if (!found.ok) return found;
  const step = found.value;
  const old = textsOf(step).findLast((each) => (field ?? each.field) === each.field);
  if (!old) return fail(notice('routine_error_no_such_text'));
  const written = old.kind === 'plain' ? text : text.trim();
  const parsed = parsePlaces(written, old.template, old.kind, valuesFor(procedure, step, old));
  if (!parsed.ok) return parsed;
  const template = parsed.value;
  const isSql = (old.kind === 'sql' || old.kind === 'query') && template.length > 0;
  const fault =
    faultIn(procedure, old, template) ??
    (isSql ? await sqlFault(procedure, step, old.field === 'where', template, select) : undefined);
  if (fault) return fail(fault);
  const changed = withStep(procedure, old.put(template));
  const isEntered = isActionStep(step) && old.field === 'text' && old.kind === 'plain';
  return ok(isEntered ? followed(changed, old.template, template) : changed);
}

export function setTask(procedure: Procedure, text: string): Edited {
  const { goal, variables } = procedure;
  if (variables.length === 0) return ok({ ...procedure, goal: [text] });
  const parsed = parsePlaces(text, goal, 'plain', variables);
  return parsed.ok ? ok({ ...procedure, goal: parsed.value }) : parsed;
}
