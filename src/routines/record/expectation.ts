import { actionNamed, gestureOf } from '../../actions/registry';
import { isFailure } from '../../page/effects';
import { hasPhrase, wordsOf } from '../../text/words';
import { pageOf, sectionOf } from '../../url';
import { isRepeatable } from '../controls';
import { folderOf, isStillThere, remarksOf, writesIn } from '../evidence';
import type { ActionStep, Expectation } from '../procedure';
import { showsTemplate, slotsOf } from '../template';
import type { Template } from '../variable';
import { isTelling, type Recording, templateOf } from './generalize';
import { entersValue, showsDuplicates, type TakenAction } from './taken-actions';

const MOST_MARKERS = 6;
/** With more new lines than this, the page has not said something: it has become another. */
const LINES_OF_A_REMARK = 3;

type Subject = Pick<ActionStep, 'commits' | 'target' | 'text'>;

/** A number alone may stand anywhere by chance. */
export function cannotBeChance(marker: Template, { spellings }: Recording): boolean {
  const textOf = (part: Template[number]): string =>
    typeof part === 'string' ? part : (spellings.find(({ slot }) => slot.variable === part.variable)?.text ?? '');
  return /\p{L}/u.test(marker.map(textOf).join(''));
}

function announcementsOf({ pageBefore, pageAfter, effects }: TakenAction): string[] {
  const before = pageBefore.messages?.map(({ text }) => text) ?? [];
  const fresh = pageAfter?.messages?.map(({ text }) => text).filter((text) => !before.includes(text)) ?? [];
  return [...new Set([...remarksOf(effects), ...fresh])];
}

/** What the page announced or added to itself or, failing that, the values that it newly showed, or how the next page began. */
function markersOf(action: TakenAction, isGone: boolean, recording: Recording): Template[] {
  const before = new Set(action.pageBefore.texts);
  const fresh = action.pageAfter?.texts.filter((line) => !before.has(line) && line.length <= 200) ?? [];
  const templates = (lines: string[]): Template[] => lines.map((line) => templateOf(line, recording));
  const echoes = new Map(
    templates(fresh)
      .flatMap(slotsOf)
      .map((slot) => [slot.variable, [slot]]),
  );
  // A count such as "4 items left" was there before, with another number.
  const values = Object.fromEntries(recording.spellings.map(({ slot, text }) => [slot.variable, text]));
  const news = templates(fresh).filter((marker) => !showsTemplate([...before].join('\n'), marker, values));
  const kinds = [
    templates(announcementsOf(action)),
    fresh.length > LINES_OF_A_REMARK ? [] : news,
    [...echoes.values()],
    isGone ? news : [],
  ].map((markers) => markers.filter((marker) => cannotBeChance(marker, recording)));
  return kinds.find((markers) => markers.length > 0)?.slice(0, MOST_MARKERS) ?? [];
}

function evidenceOfWrite(
  action: TakenAction,
  step: Subject,
  recording: Recording,
): Pick<Expectation, 'proof' | 'signs'> {
  const { opener, target = opener, pageBefore, pageAfter, effects } = action;
  const inRow =
    target !== undefined && (Boolean(step.target?.keys.length) || showsDuplicates(pageBefore, target.tag, target.name));
  const wasThere = target !== undefined && (!inRow || isStillThere(target, inRow, pageBefore));
  const gone = wasThere && pageAfter !== undefined && !isStillThere(target, inRow, pageAfter);
  const requests = writesIn(effects).flatMap((request) =>
    request.status && !isFailure(request)
      ? { method: request.method, folder: folderOf(request), status: request.status }
      : [],
  );
  const signs = markersOf(action, gone, recording);
  const fields = target?.form?.fields.map(({ label }) => label) ?? [];
  const messages = announcementsOf(action).map((text) => templateOf(text, recording));
  return {
    signs: signs.length ? signs : undefined,
    proof: { requests, gone, inRow: inRow || undefined, fields, messages },
  };
}

export function expectationOf(action: TakenAction, step: Subject, recording: Recording): Expectation {
  const { call, effects, url, urlAfter } = action;
  const gesture = gestureOf(call.name);
  // Where a list ends differs from run to run, and a composite action checks its own work.
  if (!effects || actionNamed(call.name)?.composite || gesture === 'scroll' || gesture === 'hover') return {};
  const evidence = step.commits ? evidenceOfWrite(action, step, recording) : {};
  if (entersValue(call.name))
    return { ...evidence, keepsText: (effects.value !== undefined && effects.value === call.params.text) || undefined };
  const landing = effects.navigatedTo && (urlAfter ?? effects.navigatedTo);
  const section = landing && sectionOf(landing);
  const picksByValue = slotsOf(step.target?.name).length > 0 || Boolean(step.target?.keys.length);
  const varies =
    (picksByValue && step.target?.role === 'link') ||
    slotsOf(step.text).length > 0 ||
    recording.spellings.some(
      ({ text }) => isTelling(text) && hasPhrase(wordsOf(section || '').join(' '), wordsOf(text).join(' ')),
    );
  const { kind, message = '' } = effects.dialog ?? {};
  return {
    ...evidence,
    changed: (effects.changed && !isRepeatable(action)) || undefined,
    navigates: landing
      ? { away: gesture !== 'load' && pageOf(landing) !== pageOf(url), section: varies ? undefined : section }
      : undefined,
    opensTab: effects.openedTab ? true : undefined,
    downloads: effects.download ? true : undefined,
    dialog: kind === 'confirm' || kind === 'prompt' ? templateOf(message, recording) : undefined,
  };
}
