import { clickElement } from '../actions/click-element';
import { actionNamed } from '../actions/registry';
import { type MessageKey, type Notice, notice } from '../notice';
import { truncate } from '../text';
import type { Locator } from './locator';
import { type ActionStep, type Part, type Source, type Step, stepTextOf } from './procedure';
import { isPickedByChoice } from './record/literal';
import { spell } from './template';
import type { Template, Values } from './variable';

export type Wording = (notice: Notice) => string;

/** The recorded text is only an example to the model. */
const JUDGED_LABELS: Record<string, MessageKey | undefined> = {
  option: 'routine_step_select_asked',
  address: 'routine_step_go_like',
  sql: 'routine_step_query_like',
};

function labelOf(step: ActionStep): MessageKey {
  const judged = step.kind === 'ask';
  if (step.rest) return 'routine_step_rest';
  if (step.checks !== undefined && !judged) return step.checks ? 'routine_step_check' : 'routine_step_uncheck';
  if (judged) {
    const own = JUDGED_LABELS[stepTextOf(step.action)?.is ?? 'typed'];
    if (own) return own;
    if (step.action === clickElement.name && !isPickedByChoice(step)) return 'routine_step_click_like';
  }
  const label = actionNamed(step.action)?.step?.label ?? 'routine_step_click';
  return typeof label === 'string'
    ? label
    : label({ ...step, judged, params: { ...step.params, ...(step.find && { find: true }) } });
}

class Describer {
  constructor(
    private readonly word: Wording,
    private readonly values: Values,
    private readonly cut: (text: string, length: number) => string,
  ) {}

  step(step: Step): string {
    switch (step.kind) {
      case 'read':
        return this.#say(`routine_step_read_${step.type}`, { name: `{${step.name}}`, place: this.#source(step.from) });
      case 'compute':
        return this.#say('routine_step_compute', { name: `{${step.name}}`, sql: this.#show(step.sql) });
      case 'output':
        return this.#say('routine_step_output', { name: step.name, text: this.#show(step.value) });
      case 'seek':
        return this.#say('routine_step_seek', { control: this.#control(step.next.target) });
      case 'if':
        return 'sql' in step.condition
          ? this.#say('routine_step_if', { sql: this.#show(step.condition.sql) })
          : this.#say('routine_step_if_shown', { control: this.#control(step.condition.shows) });
      case 'each': {
        const rows =
          'sql' in step.rows
            ? this.#say('routine_step_each_query', { sql: this.#show(step.rows.sql) })
            : this.#say(step.next ? 'routine_step_each_paged' : 'routine_step_each');
        return step.where ? this.#say('routine_step_where', { rows, sql: this.#show(step.where) }) : rows;
      }
      default:
        return this.#action(step);
    }
  }

  #say(code: MessageKey, params?: Notice['params']): string {
    return this.word(notice(code, params));
  }

  #show(template: Template = []): string {
    const textOf = (part: Template[number]): string =>
      typeof part === 'string'
        ? part
        : Object.hasOwn(this.values, part.variable)
          ? spell(part, this.values)
          : `{${part.variable}}`;
    return this.cut(template.map(textOf).join(''), 200);
  }

  #control(locator: Locator | undefined, withRow = true): string {
    const label = this.#show(locator?.name);
    const name = label ? this.#say('routine_control', { name: label }) : this.#say('routine_control_unnamed');
    const lead = locator?.hadTwins && withRow ? locator.row.find((cell) => cell !== label) : undefined;
    const row = locator?.keys.map(({ slot }) => this.#show([slot])).join(', ') || lead;
    return row ? this.#say('routine_control_in_row', { control: name, row: this.cut(row, 60) }) : name;
  }

  part({ column, cell, after = [], before = [] }: Part): string {
    const labels = { after: this.#show(after), before: this.#show(before) };
    if (after.length) return this.#say(before.length ? 'routine_place_between' : 'routine_place_after', labels);
    if (before.length) return this.#say('routine_place_before', labels);
    if (column) return this.#say('routine_place_column', { column });
    return cell ? this.#say('routine_place_cell', { number: cell.at + 1 }) : this.#say('routine_place_all');
  }

  #source(source: Source): string {
    if (source.in === 'control') return this.#control(source.target);
    if (source.in === 'field') return this.#say('routine_control', { name: this.#show(source.name) });
    const control = this.part(source.part);
    if (source.in === 'text') return control;
    return source.key
      ? this.#say('routine_control_in_row', { control, row: this.#show(source.key.text) })
      : this.#say('routine_place_in_row', { control, number: source.position });
  }

  #action(step: ActionStep): string {
    const params = {
      text: step.text ? this.#show(step.text) : String(step.params.keys ?? ''),
      control: this.#control(step.target, step.kind !== 'ask'),
      onto: this.#control(step.onto),
      find: step.find ? this.#show(step.find) : this.cut(String(step.params.find ?? ''), 200),
      file: String(step.params.name ?? ''),
    };
    const manner = actionNamed(step.action)?.manner?.(step.params) ?? [];
    return manner.reduce(
      (action, how) => this.#say(how.code, { ...how.params, action }),
      this.#say(labelOf(step), params),
    );
  }
}

/** A step in plain words. A value that is not among `values` stands by its name. */
export function describeStep(step: Step, word: Wording, values: Values = {}): string {
  return new Describer(word, values, truncate).step(step);
}

/** For a person who checks the step, so nothing is cut short. */
export function describeWhole(step: Step, word: Wording): string {
  return new Describer(word, {}, (text) => text).step(step);
}

export function describePart(part: Part, word: Wording): string {
  return new Describer(word, {}, (text) => text).part(part);
}
