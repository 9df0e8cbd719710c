import { goesToFocus } from '../../actions/registry';
import { INTERFACE_WORDS } from '../../lexicon/routines';
import type { PageContent } from '../../page/content';
import type { ElementInfo } from '../../page/element-info';
import { kindOf } from '../../page/element-kind';
import { hasPlaceholder, withoutPlaceholders } from '../../page/typed-secret';
import { fold } from '../../text/fold';
import { hasDigit, hasPhrase } from '../../text/words';
import { isWebUrl } from '../../url';
import { DATE_FORMATS, formatDate, parseDate, relativeDatesIn, resolveRelative } from '../dates';
import { stepTextOf } from '../procedure';
import { literalsIn } from '../sql-literals';
import type { Variable } from '../variable';
import { addressParts } from './addresses';
import { showsDuplicates, type TakenAction } from './taken-actions';

/** A value that an action took from the task. */
export interface Use extends Omit<Variable, 'name'> {
  action: TakenAction;
  label: string;
  /** How the task words it. */
  phrase: string;
  /** It was all that the action entered. */
  entered?: boolean;
}

const ADDRESS = /https?:\/\/[^\s"'<>]+/g;
const QUOTED = /"([^"\n]+)"|“([^”\n]+)”|(?<!\p{L})['‘]([^'’\n]+)['’](?!\p{L})|「([^」\n]+)」|`([^`\n]+)`/gu;
const CODE = /[\w.+-]+@[\w.-]+\w|[\w-]*\d(?:[\w.:/-]*\w)?/g;
const PROPER_NAME = /(?<=[^.!?\s]\s+)\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+)*/gu;

export function textOf({ call }: TakenAction): string | undefined {
  const text = call.params[stepTextOf(call.name)?.param ?? ''];
  return typeof text === 'string' ? text : undefined;
}

function quotesIn(task: string): string[] {
  return [...task.matchAll(QUOTED)].map((match) => match.slice(1).join(''));
}

/** The parts of a task that look like values by themselves: quotes, codes, numbers, addresses and proper names. */
function valuesIn(task: string): string[] {
  const rest = task.replace(QUOTED, '""');
  return [...quotesIn(task), ...(rest.match(CODE) ?? []), ...(rest.match(PROPER_NAME) ?? [])].filter(
    (value) => value.length > 1 && !INTERFACE_WORDS.test(value),
  );
}

/** Tells which words of a task an action used. */
export class TaskReader {
  private readonly prose: string;
  private readonly values: string[];

  constructor(
    private readonly task: string,
    private readonly startedAt: Date,
  ) {
    this.prose = withoutPlaceholders(task.replace(ADDRESS, ' '));
    this.values = valuesIn(this.prose);
  }

  usesOf(action: TakenAction): Use[] {
    const { call, target, onto } = action;
    const picks = [target, onto].flatMap((control) =>
      control && !goesToFocus(call.name) ? this.picked(control, action.pageBefore) : [],
    );
    return [...picks, ...this.written(action)].map((use) => ({ ...use, action }));
  }

  private written(action: TakenAction): Omit<Use, 'action'>[] {
    const { call, target } = action;
    const text = textOf(action);
    const kind = stepTextOf(call.name)?.is;
    if (!text?.trim() || kind === 'lookup') return [];
    if (kind === 'address') return this.inAddress(text);
    if (kind === 'sql')
      return literalsIn(text)
        .filter((literal) => literal.isString && literal.text.length > 2 && hasPhrase(this.prose, literal.text))
        .map((literal) => ({ example: literal.text, phrase: literal.text, label: 'value' }));
    const label = target?.name || target?.attributes.name || (kind === 'query' ? 'query' : 'text');
    const sensitive = target?.sensitive || undefined;
    if (hasPlaceholder(text)) return this.within(withoutPlaceholders(text), label);
    const { find } = call.params;
    const replaced =
      typeof find === 'string' && hasPhrase(this.prose, find)
        ? [{ example: find, phrase: find, label: `old ${label}` }]
        : [];
    // A sentence may have gained a full stop, and an added line its line break.
    const phrase = [text.trim(), text.trim().replace(/[.!。！]$/, '')].find((words) =>
      hasPhrase(isWebUrl(text) ? this.task : this.prose, words),
    );
    const whole = this.asDate(text, target) ?? (phrase ? { example: phrase, phrase } : this.asNumber(text));
    return [...replaced, ...(whole ? [{ ...whole, label, sensitive, entered: true }] : this.within(text, label))];
  }

  private inAddress(url: string): Omit<Use, 'action'>[] {
    if (this.task.includes(url)) {
      const address = URL.parse(url);
      const isOneOfMany = address && (address.search !== '' || hasDigit(address.pathname));
      return isOneOfMany ? [{ example: url, phrase: url, label: 'url', entered: true }] : [];
    }
    return addressParts(url).flatMap(({ text, label, isValue }) => {
      const date = this.asDate(text);
      if (date) return [{ ...date, label }];
      const phrase = [text, text.replace(/[-_]/g, ' ')].find((spelling) => hasPhrase(this.prose, spelling));
      if (!phrase) return isValue ? this.within(text, label) : [];
      const isNamed = this.values.some((value) => fold(value) === fold(phrase));
      return isNamed || (isValue && phrase.length > 1 && !INTERFACE_WORDS.test(phrase))
        ? [{ example: phrase, phrase, label }]
        : [];
    });
  }

  /** The values that tell this control from others like it. */
  private picked(control: ElementInfo, page: PageContent): Omit<Use, 'action'>[] {
    const { name, role, context, form } = control;
    const kind = kindOf(control);
    const isNamed = (text: string): boolean => !INTERFACE_WORDS.test(text) && hasPhrase(this.prose, text);
    // A menu's entries are places, unless the task quotes one as it would a folder's name.
    const isChrome =
      ['navigation', 'banner', 'contentinfo'].includes(context.landmark) &&
      !quotesIn(this.prose).some((words) => hasPhrase(name, words));
    const isItem =
      kind === 'toggle' || (kind === 'press' && !isChrome && !['button', 'tab', 'menuitem'].includes(role));
    const isValue =
      kind === 'press' && !isChrome && !form?.submits && this.values.some((value) => fold(value) === fold(name));
    if ((isItem || isValue) && isNamed(name)) {
      const label = (kind === 'toggle' && role === 'radio' && (control.attributes.name || context.heading)) || 'item';
      return [{ example: name, phrase: name, label }];
    }
    // A button that every row has is the task's verb, not its subject.
    const cells = context.row.filter((cell) => fold(cell) !== fold(name) && !showsDuplicates(page, 'button', cell));
    const named = cells.filter((cell, at) => isNamed(cell) && (cell.length > 2 || at === 0 || !/^[\w.]+$/.test(cell)));
    if (named.length) return named.slice(0, 2).map((cell) => ({ example: cell, phrase: cell, label: 'item' }));
    const texts = isChrome || (kind !== 'press' && kind !== 'toggle') ? cells : [name, ...cells];
    const uses = texts.flatMap((text) => {
      const date = this.asDate(text);
      return date
        ? [{ ...date, label: 'date' }]
        : this.within(text, 'item').filter(({ phrase }) => phrase.length > 2 && fold(phrase) !== fold(name));
    });
    return uses.slice(0, 1);
  }

  private within(text: string, label: string): Omit<Use, 'action'>[] {
    const dates = relativeDatesIn(this.prose).flatMap((relative) => {
      const day = resolveRelative(relative, this.startedAt);
      const date = day && DATE_FORMATS.find((format) => hasPhrase(text, formatDate(day, format)));
      return date ? [{ example: formatDate(day, date), phrase: relative, label: 'date', date, relative }] : [];
    });
    const values = this.values.filter((value) => hasPhrase(text, value));
    return [...dates, ...values.map((value) => ({ example: value, phrase: value, label }))];
  }

  /** The task may write 1,200 or (555) 0100 where the field takes bare digits. */
  private asNumber(text: string): Pick<Use, 'example' | 'phrase'> | undefined {
    const bare = (number: string): string => number.replace(/[\s,()+-]|\.0+$/g, '');
    const phrase = this.prose.match(/[(+]?\d[\d ,().-]*\d|\d/g)?.find((number) => bare(number) === bare(text));
    return phrase ? { example: text, phrase } : undefined;
  }

  /** The task may spell the date otherwise than the page does, or say "yesterday". */
  private asDate(
    text: string,
    field?: ElementInfo,
  ): Pick<Use, 'example' | 'phrase' | 'date' | 'dateChoices' | 'relative'> | undefined {
    const formats = DATE_FORMATS.filter((format) => parseDate(text, format));
    const [monthFirst, dayFirst] = [/^M+\//, /^D+\//].map((order) => formats.find((format) => order.test(format)));
    const told = /\b(d|m)\1?\/[dm]/i.exec(`${field?.attributes.placeholder} ${field?.name}`)?.[1]?.toUpperCase();
    const isUnsure = monthFirst && dayFirst && !told;
    if (isUnsure && hasPhrase(this.prose, text))
      return { example: text, phrase: text, dateChoices: [dayFirst, monthFirst] };
    for (const date of formats.filter((format) => !(monthFirst && dayFirst && told) || format[0] === told)) {
      const day = parseDate(text, date);
      if (!day) continue;
      const relative = relativeDatesIn(this.prose).find(
        (words) => resolveRelative(words, this.startedAt)?.getTime() === day.getTime(),
      );
      const spelled = DATE_FORMATS.map((format) => formatDate(day, format)).find((words) =>
        hasPhrase(this.prose, words),
      );
      if (spelled) return { example: text, phrase: spelled, date };
      if (relative) return { example: text, phrase: relative, date, relative };
    }
    return undefined;
  }
}
