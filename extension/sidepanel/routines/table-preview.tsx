// A table's rows as the routine will use them, and the questions that must be answered before it starts.
import type { Signal } from '@preact/signals';
import { Play } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Notice } from '../../../src/notice';
import type { Routine } from '../../../src/routines/routine';
import {
  ambiguousCell,
  type ColumnRule,
  type ColumnRules,
  completeRules,
  emptyRulesFor,
  type RowInputs,
  rowInputs,
  typeOf,
} from '../../../src/routines/table-inputs';
import { parseValue } from '../../../src/routines/typed-values';
import type { Values, Variable } from '../../../src/routines/variable';
import { t, word } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { SelectField } from '../components/fields';
import { formatCount } from '../format';
import { TableGrid } from '../tables/table-parts';
import { DryRunButton } from './dry-run-button';

const ROWS_PREVIEWED = 5;
const longDay = new Intl.DateTimeFormat(t('panel_language'), { dateStyle: 'long', timeZone: 'UTC' });

interface Question {
  name: string;
  about: keyof ColumnRule;
  label: string;
  options: [value: string, label: string][];
}

export function recordedValue({ sensitive, relative, example }: Omit<Variable, 'name'>): string {
  return sensitive ? '••••' : (relative ?? example);
}

function withAnswer(rules: ColumnRules, { name, about }: Question, answer: string | undefined): ColumnRules {
  return { ...rules, [name]: { ...rules[name], [about]: answer } };
}

function askAboutEmpty(routine: Routine, variable: Variable, rows: Values[]): Question[] {
  const { name } = variable;
  const count = rows.filter((values) => !values[name]?.trim()).length;
  if (!count) return [];
  const value = recordedValue(variable);
  const label = t('routine_empty_question', { name, count: formatCount(count) });
  const options: Question['options'] = emptyRulesFor(routine, variable).map((rule) => [
    rule,
    t(`routine_empty_${rule}`, { value }),
  ]);
  return [{ name, about: 'empty', label, options }];
}

function askAboutReading(variable: Variable, rows: Values[], { order, mark }: ColumnRule = {}): Question[] {
  const { name } = variable;
  const type = typeOf(variable);
  const cell = type === 'text' || order || mark ? undefined : ambiguousCell(variable, rows);
  if (!cell) return [];
  const label = t('routine_table_reading', { name, cell });
  if (type === 'number') {
    const options: Question['options'] = [
      ['.', t('routine_table_decimal_point')],
      [',', t('routine_table_decimal_comma')],
    ];
    return [{ name, about: 'mark', label, options }];
  }
  const options: Question['options'] = (['DMY', 'MDY'] as const).map((each) => [
    each,
    longDay.format(new Date(parseValue(cell, { type, order: each }) ?? 0)),
  ]);
  return [{ name, about: 'order', label, options }];
}

interface Checked {
  first?: RowInputs;
  faults: { number: number; cause: Notice }[];
}

function checkRows(variables: Variable[], rules: ColumnRules, rows: Values[]): Checked {
  const checked: Checked = { faults: [] };
  for (const [at, values] of rows.entries()) {
    const inputs = rowInputs(variables, rules, values);
    if (inputs.ok) checked.first ??= inputs.value;
    else checked.faults.push({ number: at + 1, cause: inputs.error });
  }
  return checked;
}

interface TablePreviewProps {
  routine: Routine;
  /** Each with the same inputs. */
  rows: Values[];
  /** What the user has chosen so far. */
  answers: Signal<ColumnRules>;
  /** Known for a workbook. */
  decimalMark?: '.';
  /** What is to be said of the file. */
  children: ComponentChildren;
  onStart(rules: ColumnRules, event: Event): unknown;
}

export function TablePreview({ routine, rows, answers, decimalMark, children, onStart }: TablePreviewProps): VNode {
  const { variables } = routine.current.procedure;
  const mapped = variables.filter(({ name }) => Object.hasOwn(rows[0] ?? {}, name));
  const { shown, questions } = useMemo(() => {
    const known = completeRules(mapped, rows, {});
    for (const variable of mapped)
      if (variable.type === 'number') known[variable.name] = { mark: known[variable.name]?.mark ?? decimalMark };
    const asked = mapped.flatMap((variable) => [
      ...askAboutEmpty(routine, variable, rows),
      ...askAboutReading(variable, rows, known[variable.name]),
    ]);
    return { shown: known, questions: asked };
  }, [rows, routine.revision]);
  const answerTo = ({ name, about, options }: Question): string | undefined =>
    options.find(([value]) => value === answers.value[name]?.[about])?.[0];
  const rules = useMemo(
    () => questions.reduce((all, question) => withAnswer(all, question, answerTo(question)), shown),
    [shown, answers.value],
  );
  const isSettled = mapped.length > 0 && questions.every(answerTo);
  const { first, faults } = useMemo(() => checkRows(variables, rules, isSettled ? rows : []), [rules]);
  const count = rows.length - faults.length;
  return (
    <>
      {mapped.length > 0 && (
        <TableGrid
          columns={mapped.map(({ name }) => name)}
          rows={rows.slice(0, ROWS_PREVIEWED).map((values) => mapped.map(({ name }) => values[name] ?? ''))}
        />
      )}
      {children}
      {questions.map((question) => (
        <SelectField
          key={`${question.about} ${question.name}`}
          label={question.label}
          value={answerTo(question) ?? ''}
          options={answerTo(question) ? question.options : [['', t('routine_table_undecided')], ...question.options]}
          onCommit={(answer) => {
            answers.value = withAnswer(answers.value, question, answer);
            return undefined;
          }}
        />
      ))}
      {faults.length > 0 && (
        <>
          <Banner tone="warning">{t('routine_table_faults', { count: formatCount(faults.length) })}</Banner>
          <ul class="table-remarks hint">
            {faults.slice(0, ROWS_PREVIEWED).map(({ number, cause }) => (
              <li key={number}>{t('routine_table_fault', { number: formatCount(number), cause: word(cause) })}</li>
            ))}
          </ul>
        </>
      )}
      <div class="buttons">
        <Button look="filled" icon={Play} disabled={!first} onClick={(event) => onStart(rules, event)}>
          {t(count === 1 ? 'routine_table_start_one' : 'routine_table_start', { count: formatCount(count) })}
        </Button>
        {first && <DryRunButton routine={routine} values={first.variables} keptInputs={first.kept} />}
      </div>
    </>
  );
}
