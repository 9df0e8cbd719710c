import { useSignal } from '@preact/signals';
import { FileUp, Play } from 'lucide-preact';
import type { VNode } from 'preact';
import { LARGEST_TABLE_BYTES } from '../../../src/data/limits';
import { mapColumns, readTable, readTableFile, valuesOfRows } from '../../../src/data/read-table';
import type { Sheet } from '../../../src/data/sheet';
import type { Notice } from '../../../src/notice';
import type { Result } from '../../../src/result';
import type { Routine } from '../../../src/routines/routine';
import { variablesInUse } from '../../../src/routines/versions';
import { t, word } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button } from '../components/button';
import { chooseFiles } from '../components/choose-files';
import { SelectField } from '../components/fields';
import { formatCount } from '../format';
import { command } from '../state/commands';
import { activeTab } from '../state/tabs';

const ROWS_PREVIEWED = 5;

/** Takes rows from the clipboard or a file, and shows how they will be used. */
export function TableSource({ routine }: { routine: Routine }): VNode {
  const { routineId } = routine;
  const variables = variablesInUse(routine);
  const names = variables.map(({ name }) => name);
  const pasted = useSignal('');
  const read = useSignal<Result<Sheet, Notice> | undefined>(undefined);
  const mapping = useSignal<Record<string, number>>({});
  const show = (result?: Result<Sheet, Notice>): void => {
    read.value = result;
    mapping.value = result?.ok ? mapColumns(result.value, names) : {};
  };
  const receive = async ([file]: File[]): Promise<void> => {
    if (!file) return;
    pasted.value = '';
    show(readTableFile(new Uint8Array(await file.slice(0, LARGEST_TABLE_BYTES + 1).arrayBuffer()), names));
  };
  const sheet = read.value?.ok ? read.value.value : undefined;
  const mapped = Object.keys(mapping.value);
  const start = async ({ currentTarget }: Event, rows: Sheet): Promise<void> => {
    const scroller = (currentTarget as HTMLElement).closest('.scroller');
    const before = read.value;
    read.value = undefined;
    const started = await command('table.start', {
      routineId,
      tabId: activeTab.value?.id,
      rows: valuesOfRows(rows, mapping.value),
    });
    if (!started) {
      read.value = before;
      return;
    }
    pasted.value = '';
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
          onInput={({ currentTarget: { value } }) => {
            pasted.value = value;
            show(value.trim() ? readTable(value, names) : undefined);
          }}
        />
      </div>
      <Button icon={FileUp} onClick={() => chooseFiles({ accept: '.csv,.tsv,.txt' }, receive)}>
        {t('routine_table_choose')}
      </Button>
      {read.value && !read.value.ok && <Banner tone="error">{word(read.value.error)}</Banner>}
      {sheet && (
        <>
          {variables.map(({ name, example, relative, sensitive }) => (
            <SelectField
              key={name}
              label={t('routine_table_column_for', { name })}
              value={String(mapping.value[name] ?? -1)}
              options={[
                ['-1', t('routine_table_same', { value: sensitive ? '••••' : (relative ?? example) })],
                ...sheet.columns.map((column, at): [string, string] => [String(at), column || `#${at + 1}`]),
              ]}
              onCommit={(column) => {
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
          {mapped.length > 0 && <Preview sheet={sheet} mapping={mapping.value} />}
          <Button look="filled" icon={Play} disabled={!mapped.length} onClick={(click) => start(click, sheet)}>
            {t(sheet.rows.length === 1 ? 'routine_table_start_one' : 'routine_table_start', {
              count: formatCount(sheet.rows.length),
            })}
          </Button>
        </>
      )}
    </>
  );
}

function Preview({ sheet, mapping }: { sheet: Sheet; mapping: Record<string, number> }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard.
    <section class="table-preview" aria-label={t('routine_table_preview')} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {Object.keys(mapping).map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sheet.rows.slice(0, ROWS_PREVIEWED).map((cells) => (
            <tr>
              {Object.values(mapping).map((column) => (
                <td>{cells[column]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
