import type { ElementFacts } from '../../page/element-facts';
import { hostOf } from '../../safety/sites';
import { hintOf, isInLogin, isNamedByMarkup, isRepeatable, kindOf, plainlyCommits, riskOf } from '../controls';
import { pathOf, sectionOf } from '../replay/page-signs';
import {
  type Expectation,
  type Locator,
  newStepId,
  type Slot,
  type Step,
  TEXT_PARAMS,
  type Template,
} from '../routine';
import { placesIn, slotsOf, withSlots } from '../template';
import { COMPLAINT, DISMISSAL, INTERFACE_WORDS, SUCCESS } from '../vocabulary';
import { fold, hasPhrase, shownLines, wordsOf } from '../words';
import { addressTemplate } from './addresses';
import { answerNeed, needsJudgement } from './judgement';
import type { TakenAction } from './taken-actions';
import { textOf } from './variables';

/** The task of the recorded run, and how its values stand in text. */
export interface Recording {
  task: string;
  spellings: { slot: Slot; text: string }[];
  /** The variable that an action entered, by its `seq`, where that is known. */
  entered: Map<number, string>;
}

export interface RecordedStep {
  step: Step;
  action: TakenAction;
}

const MOST_SIGNS = 4;
const SCROLLS = ['scroll_down', 'scroll_up', 'scroll_to_text'];

/** Values of one or two Latin characters turn up by chance. */
function isTelling(text: string): boolean {
  return text.length > 2 || /[^ -~]/.test(text);
}

function templateOf(text: string, { spellings }: Recording): Template {
  const likely = spellings.filter((spelling) => isTelling(spelling.text) || fold(spelling.text) === fold(text));
  return withSlots(text, placesIn(text, likely));
}

function textTemplate(action: TakenAction, text: string, recording: Recording): Template {
  const { spellings, entered } = recording;
  const equals = spellings.filter((spelling) => fold(spelling.text) === fold(text));
  const label = wordsOf(action.target?.name ?? '').join('_');
  const whole = equals.find(({ slot }) => slot.variable === (entered.get(action.seq) ?? label)) ?? equals[0];
  if (whole) return [whole.slot];
  if (TEXT_PARAMS[action.call.name] === 'url') return addressTemplate(text, spellings);
  // The first letters of a value, typed to bring up its suggestion.
  const suggests =
    action.call.name === 'input_text' &&
    text.length > 1 &&
    (action.effects?.restructured || action.target?.role === 'combobox');
  const begun = suggests && spellings.find((spelling) => fold(spelling.text).startsWith(fold(text)));
  if (begun) return [begun.slot];
  const template = withSlots(
    text,
    placesIn(
      text,
      spellings.filter((spelling) => spelling.text.length > 1),
    ),
  );
  // The rest of "Norway (+47)" belongs to that option alone, and an option is found by a part of its text.
  return action.call.name === 'select_dropdown_option' && slotsOf(template).length === 1 ? slotsOf(template) : template;
}

function locatorOf(control: ElementFacts, { pageBefore }: TakenAction, recording: Recording): Locator {
  const { name, role, context, frameUrl, framePath } = control;
  const kind = kindOf(control);
  const template = templateOf(name, recording);
  // A label or a command that happens to equal a value is still a label or a command.
  const isFixed =
    template.length === 1 &&
    (kind === 'text' || kind === 'choice' || (role === 'button' && INTERFACE_WORDS.test(name)));
  const hadTwins = pageBefore.split(`>${name}</${control.tag}>`).length > 2;
  const keys = new Map<string, Locator['keys'][number]>();
  for (const [at, cell] of context.row.entries()) {
    const likely = recording.spellings.filter(({ text }) => isTelling(text) || (at === 0 && fold(text) === fold(cell)));
    const parts = fold(cell) === fold(name) ? [] : withSlots(cell, placesIn(cell, likely));
    for (const slot of slotsOf(parts))
      if (!keys.get(slot.variable)?.whole) keys.set(slot.variable, { slot, whole: parts.length === 1 });
  }
  return {
    kind,
    role,
    name: isFixed ? [name] : template,
    unlabelled: isNamedByMarkup(control),
    site: hostOf(frameUrl),
    frames: framePath,
    row: context.row,
    keys: [...keys.values()],
    heading: templateOf(context.heading, recording),
    landmark: context.landmark,
    inDialog: context.dialog !== '',
    inLogin: isInLogin(control),
    hadTwins,
    id: hadTwins && !context.row.length ? control.attributes.id : undefined,
    hint: hintOf(control),
  };
}

/** What the page newly said: words of success if there are any, or else the lines that show what was entered. */
function signsOf(
  { pageBefore, pageAfter = '', effects }: TakenAction,
  recording: Recording,
): { signs: Template[]; worded: boolean } {
  const before = new Set(shownLines(pageBefore));
  const alert = effects?.dialog?.kind === 'alert' ? [effects.dialog.message] : [];
  const fresh = [...alert, ...(effects?.toasts ?? []), ...shownLines(pageAfter).filter((line) => !before.has(line))];
  const lines = fresh.filter((line) => line.length <= 200 && !COMPLAINT.test(line));
  const praise = lines
    .flatMap((line) => SUCCESS.exec(line)?.[0] ?? [])
    .filter((words) => !hasPhrase([...before].join('\n'), words));
  const clauses = lines
    .flatMap((line) => line.split(/[.,;:!](?:\s|$)|[。，；：！]/))
    .filter((clause) => SUCCESS.test(clause));
  // The bare word outlasts a rewording, but proves nothing if the page showed it already.
  const worded = [...new Set(praise.length ? praise : clauses)].map((words) => templateOf(words, recording));
  const echoes = lines.flatMap((line) => slotsOf(templateOf(line, recording))).map((slot) => JSON.stringify([slot]));
  const signs = worded.length ? worded : [...new Set(echoes)].map((json): Template => JSON.parse(json));
  return { signs: signs.slice(0, MOST_SIGNS), worded: worded.length > 0 };
}

export function expectationOf(
  action: TakenAction,
  step: Pick<Step, 'commits' | 'target' | 'text'>,
  recording: Recording,
): Expectation {
  const { call, effects, url, urlAfter } = action;
  if (!effects || SCROLLS.includes(call.name) || call.name === 'hover') return {};
  if (call.name === 'input_text' || call.name === 'select_dropdown_option')
    return effects.value !== undefined && effects.value === call.params.text ? { keepsText: true } : {};
  const landing = effects.navigatedTo && (urlAfter ?? effects.navigatedTo);
  const section = landing && sectionOf(landing);
  const picksByValue = slotsOf(step.target?.name).length > 0 || Boolean(step.target?.keys.length);
  const varies =
    (picksByValue && step.target?.role === 'link') ||
    slotsOf(step.text).length > 0 ||
    recording.spellings.some(
      ({ text }) => isTelling(text) && hasPhrase(wordsOf(section || '').join(' '), wordsOf(text).join(' ')),
    );
  const loads = TEXT_PARAMS[call.name] === 'url' || call.name === 'search_google';
  const signs = step.commits ? signsOf(action, recording).signs : [];
  return {
    changed: (effects.changed && !isRepeatable(action)) || undefined,
    navigates: landing
      ? { away: !loads && pathOf(landing) !== pathOf(url), section: varies ? undefined : section }
      : undefined,
    opensTab: effects.openedTab ? true : undefined,
    downloads: effects.download ? true : undefined,
    dialog:
      effects.dialog && effects.dialog.kind !== 'alert' ? templateOf(effects.dialog.message, recording) : undefined,
    signs: signs.length ? signs : undefined,
  };
}

function isDismissal(action: TakenAction): boolean {
  const { call, target, effects } = action;
  if (call.name !== 'click_element' || !target || effects?.navigatedTo || riskOf(action) || kindOf(target) !== 'press')
    return false;
  const surroundings = `${target.context.dialog} ${target.context.heading} ${target.context.row.join(' ')}`;
  return /cookie|consent/i.test(surroundings) || (DISMISSAL.test(target.name) && !target.context.row.length);
}

function stepOf(action: TakenAction, isLastDeed: boolean, recording: Recording): Step {
  const { call, target, onto, tab, waited } = action;
  const {
    index: _index,
    to_index: _toIndex,
    page_id: _pageId,
    [TEXT_PARAMS[call.name] ?? '']: _text,
    ...params
  } = call.params;
  const text = textOf(action);
  const optional = SCROLLS.includes(call.name) || isDismissal(action);
  const commits =
    !optional &&
    (plainlyCommits(action) || (!isRepeatable(action) && (isLastDeed || signsOf(action, recording).worded)));
  const step = {
    id: newStepId(),
    action: call.name,
    params: params as Step['params'],
    text: text === undefined ? undefined : textTemplate(action, text, recording),
    target: target && locatorOf(target, action, recording),
    onto: onto && locatorOf(onto, action, recording),
    tab,
    checks:
      call.name === 'click_element' && target?.checked !== undefined
        ? target.role === 'radio' || !target.checked
        : undefined,
    optional: optional || undefined,
    commits: commits || undefined,
    waited: waited || undefined,
  };
  return { ...step, expects: expectationOf(action, step, recording) };
}

/** One step for each action from `from` on. The answer becomes a step only if it told of the page. */
export function stepsOf(actions: TakenAction[], recording: Recording, from = 0): RecordedStep[] {
  const lastDeed = actions.findLast(
    (action) => action.effects && !SCROLLS.includes(action.call.name) && !isDismissal(action),
  );
  return actions.slice(from).flatMap((action, at): RecordedStep[] => {
    const earlier = actions.slice(0, from + at);
    if (action.call.name === 'done') {
      const need = answerNeed(action, earlier, recording.task);
      const step = {
        id: newStepId(),
        action: 'done',
        params: {},
        judged: true,
        optional: need === 'offered' || undefined,
        expects: {},
      };
      return need ? [{ step, action }] : [];
    }
    const step = stepOf(action, action === lastDeed, recording);
    if (!needsJudgement(step, action, earlier, recording.task)) return [{ step, action }];
    // What was written that time is an old fact, and is not kept.
    return [{ step: { ...step, judged: true, text: undefined, expects: {} }, action }];
  });
}
