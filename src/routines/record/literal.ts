// With no model to say what a run meant, only what stands in the task is taken as known. The rest is left to a model.
import { isAlwaysJudged, isCallOf } from '../../actions/action';
import { done } from '../../actions/done';
import { actionNamed, gestureOf } from '../../actions/registry';
import type { PageRow } from '../../page/snapshot';
import { PLACEHOLDER } from '../../page/typed-secret';
import { hasDigit, hasPhrase, wordsOf } from '../../text/words';
import { plainlyCommits } from '../controls';
import { type ActionStep, newStepId, stepTextOf } from '../procedure';
import { literalsIn } from '../sql-literals';
import { slotsOf } from '../template';
import type { Template } from '../variable';
import { addressParts } from './addresses';
import type { Recording } from './generalize';
import { hasWritten, isSearch, type RecordedStep, stepOf } from './steps';
import type { TakenAction } from './taken-actions';

function fixedPartOf(text: Template): string {
  return text
    .map((part) => (typeof part === 'string' ? part : ' '))
    .join('')
    .replace(PLACEHOLDER, ' ');
}

/** The words of a step's fixed text that are not the task's, so that they may have been copied or worked out. */
export function untoldWords({ action, text = [], find = [] }: ActionStep, task: string): string[] {
  const fixed = fixedPartOf(text);
  // What an edit replaces must be in the field, so it cannot be an old fact.
  const told = new Set(wordsOf(`${task} ${fixedPartOf(find)}`));
  const untold = (texts: string[]): string[] => texts.flatMap(wordsOf).filter((word) => !told.has(word));
  switch (stepTextOf(action)?.is) {
    case 'typed':
    case 'file':
    case 'query':
      return untold([fixed]);
    // Names of pages and columns are the site's. A number is a record's, or a day's.
    case 'address':
      return untold(addressParts(fixed.trim()).map((part) => part.text)).filter((word) => /^\d+$/.test(word));
    case 'sql':
      return untold(
        literalsIn(fixed).flatMap((literal) => (literal.isString || literal.text.length > 2 ? literal.text : [])),
      ).filter(hasDigit);
    default:
      return [];
  }
}

/** One of like rows was picked, and not by anything that the task names. */
export function isPickedByChoice({ action, target }: ActionStep, rows?: PageRow[]): boolean {
  if (gestureOf(action) !== 'click' || !target || target.kind === 'text') return false;
  if (target.keys.length || slotsOf(target.name).length || /^(navigation|banner|search)$/.test(target.landmark))
    return false;
  const others = target.row.filter((cell) => cell !== target.name.join(''));
  // A bar of tabs and buttons is a row too, but has no others like it.
  const own = rows?.find(({ cells }) => hasPhrase(cells.join(' '), target.name.join('')));
  const isListed = !rows || rows.some((row) => row !== own && row.list === own?.list);
  return others.length > 0 && (target.hadTwins || (target.role === 'link' && isListed && others.some(hasDigit)));
}

/** Words of the task that no input stands for may be a value all the same. An edit may keep those that it replaces. */
function typesFixedWords({ action, text = [], find = [] }: ActionStep): boolean {
  const kept = wordsOf(fixedPartOf(find));
  return stepTextOf(action)?.is === 'typed' && wordsOf(fixedPartOf(text)).some((word) => !kept.includes(word));
}

export function mustBeAsked({ call, partial }: TakenAction): boolean {
  const form = actionNamed(call.name)?.step;
  // Only a model can say whether a part of a list is enough.
  return Boolean(partial || (form && isAlwaysJudged(form, call.params)));
}

export function asked(step: ActionStep, { target }: TakenAction): ActionStep {
  const isSensitive = target?.sensitive === true;
  // A password that is no input would otherwise be stored and exported.
  return {
    ...step,
    kind: 'ask',
    text: isSensitive || stepTextOf(step.action)?.is === 'file' ? undefined : step.text,
  };
}

export function answerStep(optional: boolean): ActionStep {
  return { id: newStepId(), kind: 'ask', action: done.name, params: {}, optional: optional || undefined, expects: {} };
}

/** `asked`: the run was for its answer. `offered`: the answer told of the page, and the job is done without it. */
function answerNeed(actions: TakenAction[], task: string): 'asked' | 'offered' | undefined {
  const [answer, earlier] = [actions.at(-1), actions.slice(0, -1)];
  const words = wordsOf(String(answer?.call.params.text ?? ''));
  if (!answer || !words.length) return undefined;
  const own = earlier.flatMap(({ call, target }) => [String(call.params.text ?? ''), target?.name ?? '']);
  const known = new Set(wordsOf([task, ...own].join(' ')));
  const news = words.filter((word) => !known.has(word));
  // A question in quotes, or one that was typed into a form, is not put to us.
  const request = own
    .reduce((rest, text) => (text.length > 8 ? rest.replaceAll(text, ' ') : rest), task)
    .replace(/"[^"]*"|“[^”]*”/g, ' ');
  const isInformed = earlier.some(({ call }) => actionNamed(call.name)?.step?.informs);
  if (/[?？]/.test(request) || !earlier.length || (isInformed && news.length > 1)) return 'asked';
  const shown = new Set(wordsOf(answer.pages.flatMap(({ texts }) => texts).join('\n')));
  const fromPage = news.filter((word) => shown.has(word));
  const didAJob = earlier.some(
    (action) => !isSearch(action) && (hasWritten(action) || plainlyCommits(action) || action.effects?.download),
  );
  if (didAJob) return fromPage.some(hasDigit) ? 'offered' : undefined;
  const isQuoted = fromPage.length > 0 && fromPage.length === news.length;
  const hasSearched = answer.pages.length > 1 && news.length > 0;
  return news.some(hasDigit) || isQuoted || hasSearched ? 'asked' : fromPage.length ? 'offered' : undefined;
}

/** One step for each action from `from` on. The answer becomes a step only if it told of the page. */
export function literalSteps(actions: TakenAction[], recording: Recording, from = 0): RecordedStep[] {
  const need = answerNeed(actions, recording.task);
  return actions.slice(from).flatMap((action): RecordedStep[] => {
    if (isCallOf(done, action.call)) return need ? [{ step: answerStep(need === 'offered'), action }] : [];
    const step = stepOf(action, actions, recording, { isLookUp: need === 'asked' });
    // Before any page was read, or with nothing that varies, an address cannot be an old fact.
    const isFixedAddress = gestureOf(step.action) === 'load' && (action === actions[0] || !recording.spellings.length);
    const isUnsure =
      (!isFixedAddress && untoldWords(step, recording.task).length > 0) ||
      typesFixedWords(step) ||
      isPickedByChoice(step, action.pageBefore.rows);
    return [{ step: isUnsure || mustBeAsked(action) ? asked(step, action) : step, action }];
  });
}
