// Whether the next action of a list still means what the model meant, after results that the model has not seen.
import { type Action, type ActionCall, needsPage, type Reliance, relianceOf } from '../actions/action';
import { actionNamed, gestureOf } from '../actions/registry';
import type { TargetRef } from '../page/browser';
import { type Effects, isFailure, isWrite, urlAfter } from '../page/effects';
import type { ElementInfo } from '../page/element-info';
import { isInSearch, kindOf } from '../page/element-kind';
import { parseKeys } from '../page/keys';
import type { Result } from '../result';
import { gistOf } from '../text/volatile';
import { pageOf } from '../url';
import type { EventOf } from './events';

type Finished = EventOf<'action_finished'>;

interface Next {
  action: Action;
  call: ActionCall;
  /** The step's results so far, oldest first. */
  earlier: Finished[];
  describe(ref: TargetRef): Promise<Result<ElementInfo>>;
}

const NAVIGATED = 'the page navigated';
const CHANGED = 'the page changed';
const DIALOG = 'a dialog opened';
const LIST = `${CHANGED}: a list opened, and waits for a choice`;
const NEW_FIELDS = 'new fields appeared';
const ERROR = 'the page shows an error or an alert';

const effectsOf = (result: Finished | undefined): Partial<Effects> => result?.effects ?? {};
const isPress = (name: string): boolean => gestureOf(name) === 'click' || gestureOf(name) === 'keys';
const hasActed = ({ call }: Finished): boolean => actionNamed(call.name)?.effect === 'changes';

function pressesEnter({ params }: ActionCall): boolean {
  const strokes = parseKeys(String(params.keys ?? ''));
  return strokes.ok && strokes.value.some(({ key }) => key === 'Enter');
}

/** An app may change its address as a field is typed in, as a search or a draft does. */
function hasMovedOn({ effects }: Finished): boolean {
  return urlAfter(effects) !== undefined && effects?.focus !== 'same_field';
}

/** What ends a list, whatever comes next. */
function whatWentWrong({ call, outcome, effects }: Finished): string | undefined {
  if (outcome !== 'ok') return `the action before ${outcome === 'denied' ? 'was denied' : 'failed'}`;
  if (actionNamed(call.name)?.question) return "you had not read the user's answer";
  const { dialog, loadError, pageStatus, requests = [], errors, navigatedTo } = effects ?? {};
  if (dialog) return DIALOG;
  if (loadError || pageStatus) return 'the page did not load as it should';
  const writes = requests.filter(isWrite);
  if (writes.some(isFailure)) return 'a request failed';
  if (!navigatedTo && writes.some(({ status }) => !status)) return 'a request has no answer yet';
  return errors && isPress(call.name) ? ERROR : undefined;
}

/** Why the form that the list has been filling in is not ready to be sent or left. */
function whatIsAmiss(earlier: Finished[]): string | undefined {
  const fills = (result: Finished, name: string | undefined): boolean =>
    name !== undefined && result.target?.name === name && result.effects?.value !== undefined;
  for (const [at, result] of earlier.entries()) {
    const { errors = [], fields = [] } = effectsOf(result);
    const isOpen = (name: string | undefined): boolean => !earlier.slice(at + 1).some((later) => fills(later, name));
    if (errors.some(({ field }) => isOpen(field))) return ERROR;
    if (result.effects?.mismatch && isOpen(result.target?.name)) return 'a field does not show what you entered';
    // A press may well empty a form, by sending it.
    const emptied = isPress(result.call.name) && result.target?.checked === undefined ? [] : fields;
    const isLost = ({ name, value }: { name: string; value: string }): boolean =>
      value === '' && isOpen(name) && earlier.slice(0, at).some((before) => fills(before, name));
    if (emptied.some(isLost)) return 'the page emptied a field that you had filled in';
  }
  return undefined;
}

async function checkElement({ action, call, earlier, describe }: Next): Promise<string | undefined> {
  const last = earlier.findLast(hasActed);
  const hasNavigated = earlier.some(hasMovedOn);
  if (earlier.some(({ effects }) => effects?.opened === 'dialog')) return DIALOG;
  const { target: ref, onto } = action.refs?.(call.params) ?? {};
  const before = earlier.find(({ target }) => target?.index === ref)?.target;
  const amiss = whatIsAmiss(earlier);
  const hasChanged = hasNavigated || earlier.some(({ effects }) => effects?.restructured || effects?.opened);
  if (ref === undefined || !(hasChanged || before || amiss)) return undefined;

  const found = await describe(ref);
  if (!found.ok || (onto !== undefined && !(await describe(onto)).ok)) return hasNavigated ? NAVIGATED : CHANGED;
  const target = found.value;
  const presses = action.gesture === 'click' && kindOf(target) === 'press';
  // An index outlasts its button's renaming, as from "Next" to "Pay". A name that only grew or shrank is the same.
  const [was, is] = [`${gistOf(before?.name ?? target.name)} `, `${gistOf(target.name)} `];
  const isFolder = 'aria-expanded' in target.attributes && (was.startsWith(is) || is.startsWith(was));
  if (presses && was !== is && !isFolder) return `[${ref}] has another name now`;
  // Any move abandons suggestions, and often the typed text with them. An open menu only stands in the way of a press.
  const abandons = last?.effects?.opened === 'list' && (presses || last.target?.editable);
  if (abandons && !answersList(target, last.target)) return LIST;
  if (presses && amiss) return amiss;
  const hasNewFields = earlier.some(({ effects }) => effects?.opened === 'fields');
  return presses && hasNewFields && target.form?.submits ? NEW_FIELDS : undefined;
}

/** The list's own field or option. A search may be sent as typed, whatever it suggests. */
function answersList(target: ElementInfo, opener: ElementInfo | undefined): boolean {
  const isSearch = opener?.editable === true && isInSearch(opener) && isInSearch(target);
  return target.index === opener?.index || /^(option|menuitem)/.test(target.role) || isSearch;
}

function checkFocus({ action, call, earlier }: Next): string | undefined {
  const types = action.gesture === 'type';
  const acted = earlier.filter(({ effects, call }) => effects && !/^(scroll|hover)$/.test(gestureOf(call.name) ?? ''));
  // What came before the action that placed the focus no longer matters.
  const since = acted.slice(
    Math.max(
      0,
      acted.findLastIndex((result) => relianceIn(result) !== 'focus'),
    ),
  );
  const last = since.at(-1);
  const { focus, restructured } = effectsOf(last);
  const inField = focus === 'field' || focus === 'same_field';
  // Text does no harm in a field that a click has just led to, but a key could send what the model never saw.
  if (types && inField) return undefined;
  if (since.some(hasMovedOn)) return NAVIGATED;
  if (since.some(({ effects }) => effects?.opened === 'dialog')) return DIALOG;
  const maySubmit = gestureOf(last?.call.name) === 'type' && last?.target?.tag === 'input' && pressesEnter(call);
  if (maySubmit && earlier.some(({ effects }) => effects?.opened === 'fields')) return NEW_FIELDS;
  const isLost = restructured && !inField && (focus === 'button' || gestureOf(last?.call.name) === 'click');
  return isLost ? CHANGED : types ? undefined : whatIsAmiss(earlier);
}

async function checkPoint({ action, call, earlier, describe }: Next): Promise<string | undefined> {
  if (earlier.some(hasMovedOn)) return NAVIGATED;
  if (earlier.some(({ effects }) => effects?.opened === 'dialog')) return DIALOG;
  if (earlier.some((result) => gestureOf(result.call.name) === 'scroll' && result.effects?.changed))
    return 'the page scrolled after the picture';
  const ref = action.refs?.(call.params).target;
  if (ref === undefined || !earlier.some(({ effects }) => effects?.restructured)) return whatIsAmiss(earlier);
  // Controls may have moved, but a canvas that is still under the point is what the picture showed there.
  const found = await describe(ref);
  return found.ok && found.value.tag === 'canvas' ? undefined : CHANGED;
}

/** An action that needs nothing of the old view may still take away what the model has yet to see. */
function checkLeaving({ action, earlier }: Next): string | undefined {
  const leaves = action.effect === 'changes' || (action.effect === 'moves' && action.gesture !== 'scroll');
  const last = earlier.findLast(hasActed);
  const { opened, navigatedTo, requests = [] } = effectsOf(last);
  if (!leaves || !last?.target) return undefined;
  if (opened === 'dialog') return DIALOG;
  // A form that is accepted usually redirects, and one that is refused comes back.
  const isBack = navigatedTo && pageOf(navigatedTo) === pageOf(last.target.frameUrl);
  if (isBack && requests.some((request) => isWrite(request) && request.status === 200))
    return "the form's page came back, and may show an error";
  return whatIsAmiss(earlier);
}

/** The result could have been written beforehand: it tells nothing, or only that a field holds what was entered. */
function wasForeseen({ call, effects }: Finished): boolean {
  const action = actionNamed(call.name);
  if (!effects) return action !== undefined && !needsPage(action);
  const { changed: _changed, focus: _focus, slight: _slight, value, remark, ...news } = effects;
  if (Object.values(news).some(Boolean)) return false;
  return gestureOf(call.name) === 'scroll' || (value !== undefined && value === call.params.text && !remark);
}

function relianceIn({ call }: Finished): Reliance | undefined {
  const action = actionNamed(call.name);
  return action && relianceOf(action, call.params);
}

const CHECKS: Record<Reliance, (next: Next) => string | undefined | Promise<string | undefined>> = {
  element: checkElement,
  focus: checkFocus,
  point: checkPoint,
  nothing: checkLeaving,
  results: ({ earlier }) =>
    earlier.every(wasForeseen) ? undefined : 'you had not seen the results above; check them, then use it again',
};

/** Why `call` must not run after the step's `earlier` results. Undefined if it may. */
export async function whyNotGoOn(
  earlier: Finished[],
  call: ActionCall,
  describe: Next['describe'],
): Promise<string | undefined> {
  const [last, action] = [earlier.at(-1), actionNamed(call.name)];
  if (!last || !action) return undefined;
  return whatWentWrong(last) ?? CHECKS[relianceOf(action, call.params)]({ action, call, earlier, describe });
}
