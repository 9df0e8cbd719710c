import { useSignal } from '@preact/signals';
import { FileUp } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { withEncoding } from '../../../src/data/encodings';
import { certainRows, mapColumns, valuesOfRows } from '../../../src/data/map-columns';
import { readTableFile, type TableReading } from '../../../src/data/parsing';
import { readTable } from '../../../src/data/read-table';
import type { Table } from '../../../src/data/sheet';
import { ok } from '../../../src/result';
import type { Routine } from '../../../src/routines/routine';
import type { ColumnRules } from '../../../src/routines/table-inputs';
import { variablesInUse } from '../../../src/routines/versions';
import { t, word } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { chooseFiles } from '../components/choose-files';
import { SelectField, SwitchField } from '../components/fields';
import { formatCount } from '../format';
import { command } from '../state/commands';
import { activeTab } from '../state/tabs';
import { EncodingField, SheetField, TableRemarks } from '../tables/table-parts';
import { tableDraftOf } from './table-draft';
import { recordedValue, TablePreview } from './table-preview';

/** Takes rows from the clipboard or a file, and shows how they will be used. */
export function TableSource({ routine }: { routine: Routine }): VNode {
  const { routineId } = routine;
  const variables = variablesInUse(routine);
  const names = variables.map(({ name }) => name);
  const draft = tableDraftOf(routineId);
  const { pasted, file, read, place, withUncertain, mapping, answers } = draft;
  const isReading = useSignal(false);
  const isStarting = useSignal(false);
  const sheetsOf = (reading?: TableReading): Table[] => (reading?.tables.ok ? reading.tables.value : []);
  const chooseSheet = (at: number): void => {
    const chosen = sheetsOf(read.value)[at];
    place.value = at;
    withUncertain.value = false;
    answers.value = {};
    mapping.value = chosen ? mapColumns(chosen, names) : {};
  };
  useLayoutEffect(() => {
    if (draft.inputs === names.join()) return;
    draft.inputs = names.join();
    chooseSheet(place.value);
  });
  const show = (reading?: TableReading): void => {
    read.value = reading;
    isReading.value = false;
    const named = sheetsOf(reading).map((each) => Object.keys(mapColumns(each, names)).length);
    chooseSheet(named.indexOf(Math.max(...named)));
  };
  const paste = (text: string): void => {
    const table = text.trim() ? readTable(text, names) : undefined;
    pasted.value = text;
    file.value = undefined;
    show(table && { tables: table.ok ? ok([table.value]) : table });
  };
  const receive = async ([chosen]: File[]): Promise<void> => {
    if (!chosen) return;
    pasted.value = '';
    file.value = chosen;
    isReading.value = true;
    const reading = await readTableFile(chosen, names);
    if (file.value === chosen) show(reading);
  };
  const { tables, encoding } = read.value ?? {};
  const sheet = isReading.value ? undefined : sheetsOf(read.value)[place.value];
  const certain = useMemo(() => (sheet ? certainRows(sheet) : []), [sheet]);
  const rows = sheet && withUncertain.value ? sheet.rows : certain;
  const mapped = Object.keys(mapping.value);
  const values = useMemo(() => valuesOfRows(rows, mapping.value), [rows, mapping.value]);
  const start = async (rules: ColumnRules, { currentTarget }: Event): Promise<void> => {
    const scroller = (currentTarget as HTMLElement).closest('.scroller');
    const before = read.value;
    read.value = undefined;
    isStarting.value = true;
    const started = await command('table.start', {
      routineId,
      tabId: activeTab.value?.id,
      rows: values,
      rules,
      source: sheet && { columns: sheet.columns, rows },
    });
    isStarting.value = false;
    if (!started) {
      read.value = before;
      return;
    }
    pasted.value = '';
    file.value = undefined;
    scroller?.scrollTo(0, 0);
  };
  return (
    <>
      <div class="field">
        <label for="table-rows">{t('routine_table_paste')}</label>
        <textarea
          id="table-rows"
          class="table-paste"
          spellcheck={false}
          placeholder={`${names.join(', ')}\n${variables.map(({ example, sensitive }) => (sensitive ? '••••' : example)).join(', ')}`}
          value={pasted.value}
          onInput={({ currentTarget }) => paste(currentTarget.value)}
        />
      </div>
      <Button icon={FileUp} onClick={() => chooseFiles({ accept: '.csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods' }, receive)}>
        {t('routine_table_choose')}
      </Button>
      {encoding && (
        <EncodingField
          value={encoding}
          onChoose={(other) => receive(file.value ? [withEncoding(file.value, other)] : [])}
        />
      )}
      {isStarting.value && <p role="status">{t('routine_table_storing')}</p>}
      {isReading.value && <p role="status">{t('table_reading')}</p>}
      {tables && !tables.ok && !isReading.value && <Banner tone="error">{word(tables.error)}</Banner>}
      {sheet && <SheetField tables={sheetsOf(read.value)} value={place.value} onChoose={chooseSheet} />}
      {sheet?.rows.length === 0 && <Banner tone="error">{t('table_empty')}</Banner>}
      {sheet && sheet.rows.length > 0 && (
        <>
          {variables.map(({ name, ...variable }) => (
            <SelectField
              key={name}
              label={t('routine_table_column_for', { name })}
              value={String(mapping.value[name] ?? -1)}
              options={[
                ['-1', t('routine_table_same', { value: recordedValue(variable) })],
                ...sheet.columns.map((column, at): [string, string] => [String(at), column]),
              ]}
              onCommit={(column) => {
                answers.value = { ...answers.value, [name]: {} };
                const others = Object.entries(mapping.value).filter(([other]) => other !== name);
                mapping.value = Object.fromEntries(column === '-1' ? others : [...others, [name, Number(column)]]);
                return undefined;
              }}
            />
          ))}
          {mapped.length < names.length && (
            <Banner tone="warning">
              {mapped.length
                ? t('routine_table_unmapped', { names: names.filter((name) => !mapped.includes(name)).join(', ') })
                : t('routine_table_none_mapped')}
            </Banner>
          )}
          <TablePreview
            routine={routine}
            rows={values}
            answers={answers}
            decimalMark={sheet.decimalMark}
            onStart={start}
          >
            <TableRemarks remarks={sheet.remarks} />
            {certain.length < sheet.rows.length && (
              <SwitchField
                label={t('routine_table_uncertain', { count: formatCount(sheet.rows.length - certain.length) })}
                value={withUncertain.value}
                onCommit={(isOn) => {
                  withUncertain.value = isOn;
                  return undefined;
                }}
              />
            )}
          </TablePreview>
        </>
      )}
    </>
  );
}
