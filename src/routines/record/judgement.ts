import { isAlwaysJudged } from '../../actions/action';
import { actionNamed, gestureOf } from '../../actions/registry';
import {
  ACKNOWLEDGEMENT,
  CALCULATION,
  INTERFACE_WORDS,
  LOOK_UP,
  QUESTION,
  SUCCESS,
  SUPERLATIVE,
} from '../../lexicon/routines';
import { kindOf } from '../../page/element-kind';
import { hasDigit, hasPhrase, wordsOf } from '../../text/words';
import type { Step } from '../routine';
import { literalsIn } from '../sql-literals';
import { slotsOf } from '../template';
import type { TakenAction } from './taken-actions';

function shownBy({ read }: TakenAction): string {
  return [...new Set(read.flatMap(({ texts }) => texts))].join('\n');
}

/** Whether what the action wrote or picked came from the page, so that doing the same again would use old facts. */
export function needsJudgement(step: Step, action: TakenAction, earlier: TakenAction[], task: string): boolean {
  const form = actionNamed(step.action)?.step;
  if (form && isAlwaysJudged(form, action.call.params)) return true;
  // Only a model can say whether a part of a list is enough.
  if (action.partial) return true;
  if (gestureOf(step.action) === 'click') return isPickedByComparing(step, action, task);
  const written = form?.text?.is;
  if (written === 'sql') return hasOldFacts(step, action, task);
  if (written !== 'typed' && written !== 'file' && written !== 'query') return false;
  const own = (step.text ?? [])
    .filter((part) => typeof part === 'string')
    .join(' ')
    .replace(/<secret>[^<>]*<\/secret>/g, ' ')
    .trim();
  const told = new Set(wordsOf(task));
  const untold = wordsOf(own).filter((word) => !told.has(word));
  if (!untold.length) return false;
  if (written === 'file' || earlier.some(informs)) return true;
  if (untold.some(hasDigit) && CALCULATION.test(task)) return true;
  // What the run typed earlier is on the page because of the run.
  const typed = new Set(earlier.flatMap(({ call }) => wordsOf(String(call.params.text ?? ''))));
  const fresh = untold.filter((word) => !typed.has(word));
  const shown = shownBy(action);
  const shownWords = new Set(wordsOf(shown));
  return (
    (fresh.length > 0 && own.length > 2 && hasPhrase(shown, own) && !hasPhrase(action.target?.name ?? '', own)) ||
    fresh.some((word) => word.length > 2 && hasDigit(word) && !/^20\d\d$/.test(word) && shownWords.has(word))
  );
}

function informs({ call }: TakenAction): boolean {
  return actionNamed(call.name)?.step?.informs === true;
}

/** Whether a query holds a value that the run had read, or a date that the model worked out. */
function hasOldFacts({ text = [] }: Step, action: TakenAction, task: string): boolean {
  const fixed = text.map((part) => (typeof part === 'string' ? part : ' ')).join('');
  const [told, shown] = [new Set(wordsOf(task)), new Set(wordsOf(shownBy(action)))];
  return literalsIn(fixed).some(({ text, isString }) =>
    wordsOf(text).some(
      (word) => word.length > 2 && !told.has(word) && (shown.has(word) || (isString && hasDigit(word))),
    ),
  );
}

function isPickedByComparing({ target: locator }: Step, { target }: TakenAction, task: string): boolean {
  if (!locator || !target || !SUPERLATIVE.test(task) || locator.keys.length || kindOf(target) === 'text') return false;
  if (locator.name.length === 1 && slotsOf(locator.name).length) return false;
  if (['navigation', 'banner', 'search'].includes(locator.landmark)) return false;
  const isListed = locator.row.length > 0 && (locator.hadTwins || locator.role === 'link');
  return isListed || (locator.role === 'link' && !INTERFACE_WORDS.test(target.name) && !hasPhrase(task, target.name));
}

/**
 * Whether the answer told of the page. `asked`: the task wanted that. `offered`: the model added a fact of its own
 * accord, such as a reference number, and the routine has done its job without it.
 */
export function answerNeed(done: TakenAction, earlier: TakenAction[], task: string): 'asked' | 'offered' | undefined {
  const answer = String(done.call.params.text);
  const own = earlier.flatMap(({ call, target }) => [String(call.params.text ?? ''), target?.name ?? '']);
  const known = new Set(wordsOf([task, ...own].join(' ')));
  const isKnown = (word: string): boolean =>
    known.has(word) || known.has(word.replace(/(ed|s)$/, '')) || known.has(word.replace(/d$/, ''));
  const telling = wordsOf(answer).filter((word) => !ACKNOWLEDGEMENT.test(word));
  const news = telling.filter((word) => !isKnown(word));
  // A question in quotes, or one that was typed into a form, is not put to us.
  const request = own
    .reduce((rest, text) => (text.length > 8 ? rest.replaceAll(text, ' ') : rest), task)
    .replace(/"[^"]*"|“[^”]*”/g, ' ');
  if (QUESTION.test(request) && telling.length) return 'asked';
  if (!news.length) return undefined;
  if (earlier.some(informs) || !earlier.length) return 'asked';
  if (CALCULATION.test(request) && news.some(hasDigit)) return 'asked';
  const shown = new Set(wordsOf(shownBy(done)));
  const fromPage = news.filter((word) => shown.has(word));
  if (LOOK_UP.test(request) && (news.some(hasDigit) || fromPage.some((word) => !SUCCESS.test(word)))) return 'asked';
  const names = new Set(wordsOf((answer.match(/(?<=[^.!?\s]\s+)\p{Lu}\p{L}+/gu) ?? []).join(' ')));
  return fromPage.some((word) => hasDigit(word) || (names.has(word) && !SUCCESS.test(word))) ? 'offered' : undefined;
}
