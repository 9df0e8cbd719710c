import { gestureOf } from '../../actions/registry';
import { INTERFACE_WORDS } from '../../lexicon/routines';
import type { ElementInfo } from '../../page/element-info';
import { isBesidePassword, kindOf } from '../../page/element-kind';
import { fold } from '../../text/fold';
import { wordsOf } from '../../text/words';
import { hostOf } from '../../url';
import { hintOf, isNamedByMarkup } from '../controls';
import type { Locator } from '../locator';
import { stepTextOf } from '../procedure';
import { literalsIn } from '../sql-literals';
import { placesIn, slotsOf, withSlots } from '../template';
import type { Slot, Template } from '../variable';
import { addressTemplate } from './addresses';
import { showsDuplicates, type TakenAction } from './taken-actions';

/** The task of the recorded run, and how its values stand in text. */
export interface Recording {
  task: string;
  spellings: { slot: Slot; text: string }[];
  /** The variable that an action entered, by its `seq`, where that is known. */
  entered: Map<number, string>;
  /** The values by which the program says that the control is picked. Without it, any that fits may be. */
  by?: string[];
}

/** Values of one or two Latin characters turn up by chance. */
export function isTelling(text: string): boolean {
  return text.length > 2 || /[^ -~]/.test(text);
}

export function templateOf(text: string, { spellings }: Recording): Template {
  const likely = spellings.filter((spelling) => isTelling(spelling.text) || fold(spelling.text) === fold(text));
  return withSlots(text, placesIn(text, likely));
}

export function textTemplate(action: TakenAction, text: string, recording: Recording): Template {
  const { spellings, entered } = recording;
  const equals = spellings.filter((spelling) => spelling.text.toLowerCase() === text.toLowerCase());
  const label = wordsOf(action.target?.name ?? '').join('_');
  const whole = equals.find(({ slot }) => slot.variable === (entered.get(action.seq) ?? label)) ?? equals[0];
  if (whole) return [whole.slot];
  if (stepTextOf(action.call.name)?.is === 'address') return addressTemplate(text, spellings);
  if (stepTextOf(action.call.name)?.is === 'sql') {
    const literals = literalsIn(text);
    const places = placesIn(
      text,
      spellings.filter((spelling) => spelling.text.length > 1),
    );
    return withSlots(
      text,
      places.filter(({ start, end }) => literals.some((literal) => literal.start <= start && end <= literal.end)),
    );
  }
  // The first letters of a value, typed to bring up its suggestion.
  const suggests =
    gestureOf(action.call.name) === 'type' &&
    text.length > 1 &&
    // What begins with a space or a line break is added to other text, and must keep it.
    !/^\s/.test(text) &&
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
  return gestureOf(action.call.name) === 'select' && slotsOf(template).length === 1 ? slotsOf(template) : template;
}

export function locatorOf(control: ElementInfo, { pageBefore }: TakenAction, recording: Recording): Locator {
  const { name, role, context, frameUrl, framePath } = control;
  const kind = kindOf(control);
  const { by } = recording;
  const declared = by && recording.spellings.filter(({ slot }) => by.includes(slot.variable));
  const template = declared ? withSlots(name, placesIn(name, declared)) : templateOf(name, recording);
  // A label or a command that happens to equal a value is still a label or a command.
  const isFixed =
    !declared &&
    template.length === 1 &&
    (kind === 'text' || kind === 'choice' || (role === 'button' && INTERFACE_WORDS.test(name)));
  const hadTwins = showsDuplicates(pageBefore, control.tag, name);
  const keys = new Map<string, Locator['keys'][number]>();
  for (const [at, cell] of context.row.entries()) {
    const likely =
      declared ?? recording.spellings.filter(({ text }) => isTelling(text) || (at === 0 && fold(text) === fold(cell)));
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
    inLogin: isBesidePassword(control),
    hadTwins,
    id: hadTwins && !context.row.length ? control.attributes.id : undefined,
    face: kind === 'choice' && !name ? control.value : undefined,
    hint: hintOf(control),
  };
}
