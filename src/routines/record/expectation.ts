import { actionNamed, gestureOf } from '../../actions/registry';
import { COMPLAINT, SUCCESS } from '../../lexicon/routines';
import { NO_CONTENT } from '../../page/content';
import { hasPhrase, wordsOf } from '../../text/words';
import { pageOf, sectionOf } from '../../url';
import { isRepeatable } from '../controls';
import { remarksOf } from '../evidence';
import type { Expectation, Step, Template } from '../routine';
import { slotsOf } from '../template';
import { isTelling, type Recording, templateOf } from './generalize';
import { entersValue, type TakenAction } from './taken-actions';

const MOST_MARKERS = 4;

/** What the page newly said: words of success if there are any, or else the lines that show what was entered. */
export function markersOf(
  { pageBefore, pageAfter = NO_CONTENT, effects }: TakenAction,
  recording: Recording,
): { signs: Template[]; worded: boolean } {
  const before = new Set(pageBefore.texts);
  const fresh = [...remarksOf(effects), ...pageAfter.texts.filter((line) => !before.has(line))];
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
  return { signs: signs.slice(0, MOST_MARKERS), worded: worded.length > 0 };
}

export function expectationOf(
  action: TakenAction,
  step: Pick<Step, 'commits' | 'target' | 'text'>,
  recording: Recording,
): Expectation {
  const { call, effects, url, urlAfter } = action;
  const gesture = gestureOf(call.name);
  // Where a list ends differs from run to run, and a composite action checks its own work.
  if (!effects || actionNamed(call.name)?.composite || gesture === 'scroll' || gesture === 'hover') return {};
  if (entersValue(call.name))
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
  const signs = step.commits ? markersOf(action, recording).signs : [];
  return {
    changed: (effects.changed && !isRepeatable(action)) || undefined,
    navigates: landing
      ? { away: gesture !== 'load' && pageOf(landing) !== pageOf(url), section: varies ? undefined : section }
      : undefined,
    opensTab: effects.openedTab ? true : undefined,
    downloads: effects.download ? true : undefined,
    dialog:
      effects.dialog && effects.dialog.kind !== 'alert' ? templateOf(effects.dialog.message, recording) : undefined,
    signs: signs.length ? signs : undefined,
  };
}
