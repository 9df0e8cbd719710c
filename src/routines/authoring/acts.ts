// From a draft's `act` and the recorded action to a step that gives that action again.
import { gestureOf } from '../../actions/registry';
import { NO_CONTENT } from '../../page/content';
import { withoutPlaceholders } from '../../page/typed-secret';
import { quote } from '../../text';
import { fold } from '../../text/fold';
import { hasPhrase } from '../../text/words';
import { riskOf } from '../controls';
import { linesOf, remarksOf } from '../evidence';
import { type Locator, pickedBy } from '../locator';
import { type ActionStep, stepTextOf } from '../procedure';
import { addressParts, hasFixedHost } from '../record/addresses';
import { cannotBeChance } from '../record/expectation';
import { isPickedByChoice, mustBeAsked, untoldWords } from '../record/literal';
import { hasWritten, mayBeNeedless, stepOf } from '../record/steps';
import type { TakenAction } from '../record/taken-actions';
import { textOf } from '../record/task-reader';
import { textParams } from '../replay/act';
import { findControl } from '../replay/match';
import { showsTemplate, slotsOf } from '../template';
import type { Template, Values, Variable } from '../variable';
import { type DraftAct, reject } from './draft';
import type { Scope } from './scope';

function textsOf(draft: DraftAct, action: TakenAction, scope: Scope): Pick<ActionStep, 'text' | 'find'> {
  const [recorded, { find }] = [textOf(action), action.call.params];
  if (recorded === undefined && draft.text !== undefined)
    reject('That action has no text. To pick its control by a value, use "by".');
  const isAddress = stepTextOf(action.call.name)?.is === 'address';
  const fit = (given: string | undefined, text: string): Template =>
    given === undefined ? [text].filter(Boolean) : scope.fitted(given, text, isAddress);
  const text = recorded === undefined ? undefined : fit(draft.text, recorded);
  if (isAddress && text && text.length > 1 && !hasFixedHost(text))
    reject("A value may not be a part of an address's host.");
  return { text, find: typeof find === 'string' && find ? fit(draft.find, find) : undefined };
}

/** The faults that would let a later run go on with this run's values, and call it done. */
function checkConstants(
  step: ActionStep,
  { fixed }: DraftAct,
  action: TakenAction,
  scope: Scope,
  inputs: Variable[],
): void {
  const { call, target } = action;
  const constant = [...(step.text ?? []), ...(step.find ?? [])].filter((part) => typeof part === 'string').join(' ');
  const old = target?.value?.trim() ?? '';
  if (
    gestureOf(call.name) === 'type' &&
    !step.find &&
    old.length > 8 &&
    fold(constant).includes(fold(old)) &&
    !hasPhrase(scope.task, old)
  )
    reject('That text holds what was in the field before, which differs from record to record. Read it first.');
  if (target?.sensitive && withoutPlaceholders(constant).trim())
    reject('A password must be an input, or an "ask" step.');
  if (fixed) return;
  const isAddress = stepTextOf(call.name)?.is === 'address';
  const words = isAddress
    ? addressParts(constant)
        .map((part) => part.text.replace(/[-_]/g, ' '))
        .join(' / ')
    : constant;
  const holds = (text: string): Variable | undefined =>
    inputs.find(
      ({ example }) =>
        example.length > 2 && [example, example.replace(/[-_]/g, ' ')].some((way) => hasPhrase(text, way)),
    );
  const input = holds(words);
  const isItem =
    step.target && /^(link|option|checkbox|radio)$/.test(step.target.role) && !pickedBy(step.target).length;
  const picker = isItem && holds(target?.name ?? '');
  const [word] = untoldWords(step, scope.task);
  const advice = 'If it is the same in every run, add "fixed": true.';
  if (input) reject(`The constant text holds the value of {${input.name}}. ${advice}`);
  if (picker) reject(`The name of that control holds the value of {${picker.name}}. Use "by". ${advice}`);
  if (word)
    reject(
      `The constant text holds ${quote(word, 40)}, which is not in the task. Read it, compute it, or ask. ${advice}`,
    );
  if (isPickedByChoice(step, action.pageBefore.rows))
    reject(`That control is one of several rows, and no value picks it. Use "by", or ask. ${advice}`);
}

function markerOf(success: string, action: TakenAction, scope: Scope): Template {
  const marker = scope.shown(success);
  const shows = (lines: string[]): boolean => showsTemplate(lines.join('\n'), marker, scope.values);
  const isNew = shows(linesOf(action.pageAfter ?? NO_CONTENT)) && !shows(linesOf(action.pageBefore));
  if (!isNew && !shows(remarksOf(action.effects)))
    reject(`The page did not newly show ${quote(success, 100)} right after that action.`);
  return cannotBeChance(marker, scope.recording())
    ? marker
    : reject('A number alone may be there by chance, so it shows no success.');
}

export function actStep(
  draft: DraftAct,
  action: TakenAction,
  actions: TakenAction[],
  scope: Scope,
  { inputs, isLookUp }: { inputs: Variable[]; isLookUp: boolean },
): ActionStep {
  if (mustBeAsked(action))
    reject('Only a model can take that action. Use "ask", or read the values and give them as outputs.');
  if (draft.optional && gestureOf(action.call.name) !== 'scroll' && !mayBeNeedless(action, actions))
    reject('Only a click that closes a notice can be optional.');
  const writes = draft.writes ?? (draft.success ? true : undefined);
  const writesLater = actions.slice(actions.indexOf(action) + 1).some(hasWritten);
  // The run's last write is its job, whatever the model says, unless that was to look something up.
  const isHarmless = writes === false && (!hasWritten(action) || (!riskOf(action) && (writesLater || isLookUp)));
  const step = stepOf(action, actions, scope.recording(draft.by), {
    ...textsOf(draft, action, scope),
    ...((writes || isHarmless) && { commits: writes }),
    optional: draft.optional,
    isLookUp,
  });
  const picks = [...pickedBy(step.target), ...pickedBy(step.onto)];
  const unseen = draft.by?.find(
    (name) => !picks.includes(name) && !slotsOf(step.target?.heading).some(({ variable }) => variable === name),
  );
  if (unseen) reject(`Neither the name of that control nor its row holds the value of {${unseen}}.`);
  for (const name of picks) scope.use(name);
  checkConstants(step, draft, action, scope, inputs);
  if (draft.success !== undefined && step.commits)
    step.expects.signs = draft.success ? [markerOf(draft.success, action, scope)] : undefined;
  for (const slot of action.target?.sensitive ? slotsOf(step.text) : [])
    Object.assign(inputs.find(({ name }) => name === slot.variable) ?? {}, { sensitive: true });
  return step;
}

export function isControlOf(
  locator: Locator,
  { target, pageBefore }: TakenAction,
  values: Values,
  examples: Values,
): boolean {
  return (
    target !== undefined &&
    findControl(locator, [target], { values, examples, content: pageBefore }).found !== undefined
  );
}

/** Whether the step, with another row's values, gives this action. */
export function gives(step: ActionStep, action: TakenAction, values: Values, examples: Values): boolean {
  if (step.action !== action.call.name) return false;
  if (step.kind === 'ask') return true;
  const bare = (text: unknown): string => fold(String(text).replaceAll('%20', '+'));
  const hasTexts = Object.entries(textParams(step, values)).every(([param, text]) =>
    [action.call.params[param], ...(gestureOf(step.action) === 'select' ? [action.effects?.value] : [])]
      .map(bare)
      .includes(bare(text)),
  );
  return hasTexts && (!step.target || isControlOf(step.target, action, values, examples));
}
