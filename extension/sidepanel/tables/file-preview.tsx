import { signal, useSignal } from '@preact/signals';
import { Download, Table2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { wouldBeAltered } from '../../../src/data/csv';
import { withEncoding } from '../../../src/data/encodings';
import type { TableReading } from '../../../src/data/parsing';
import { isTableName, readAnyTable } from '../../../src/data/run-tables';
import type { Table } from '../../../src/data/sheet';
import { t, word } from '../../messaging/i18n';
import { readFile, saveFile } from '../../storage/files';
import { Banner } from '../components/banner';
import { Button, IconButton } from '../components/button';
import { openModally } from '../components/confirmation';
import { formatCount } from '../format';
import { showToast } from '../state/toast';
import { downloadTable, type TableFormat } from './download-table';
import { EncodingField, SheetField, TableGrid, TableRemarks } from './table-parts';

const ROWS_PREVIEWED = 50;
const COLUMNS_PREVIEWED = 100;

interface Previewed {
  file: File;
  /** Keeps the file with the encoding that the user chose. */
  replace(file: File): unknown;
}

const previewed = signal<Previewed | undefined>(undefined);

export function previewFile(file: File, replace: Previewed['replace']): void {
  previewed.value = { file, replace };
}

export async function previewRunFile(runId: string, name: string): Promise<void> {
  const file = await readFile(runId, name);
  if (!file) return showToast(t('panel_file_gone', { name }));
  previewFile(file, (chosen) => saveFile(runId, chosen));
}

/** Nothing, unless the file is a table. */
export function PreviewButton({ name, onClick }: { name: string; onClick(): unknown }): VNode | null {
  return isTableName(name) ? (
    <IconButton icon={Table2} label={t('table_preview_of', { name })} onClick={onClick} />
  ) : null;
}

export function FilePreview(): VNode | null {
  return previewed.value ? <PreviewDialog {...previewed.value} /> : null;
}

function PreviewDialog({ file, replace }: Previewed): VNode {
  const reading = useSignal<TableReading | undefined>(undefined);
  const sheet = useSignal(0);
  useEffect(() => {
    void readAnyTable(file).then((read) => {
      if (previewed.value?.file === file) reading.value = read;
    });
  }, [file]);
  const chooseEncoding = async (encoding: string): Promise<void> => {
    const chosen = withEncoding(file, encoding);
    await replace(chosen);
    if (previewed.value) previewFile(chosen, replace);
  };
  const { tables, encoding } = reading.value ?? {};
  const table = tables?.ok ? tables.value[sheet.value] : undefined;
  return (
    <dialog
      ref={openModally}
      class="file-preview"
      aria-labelledby="preview-title"
      onClose={() => (previewed.value = undefined)}
    >
      <div class="table-head">
        <h2 id="preview-title" class="one-line">
          {file.name}
        </h2>
        <IconButton
          icon={X}
          label={t('table_close')}
          onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
        />
      </div>
      {!tables && <p role="status">{t('table_reading')}</p>}
      {encoding && <EncodingField value={encoding} onChoose={chooseEncoding} />}
      {tables?.ok && (
        <SheetField tables={tables.value} value={sheet.value} onChoose={(place) => (sheet.value = place)} />
      )}
      {tables && !tables.ok && <Banner tone="error">{word(tables.error)}</Banner>}
      {table && <TableView file={file} table={table} />}
    </dialog>
  );
}

function TableView({ file, table }: { file: File; table: Table }): VNode {
  const { columns, rows, remarks } = table;
  const isBusy = useSignal(false);
  const hasIds = rows.some((cells) => cells.some(wouldBeAltered));
  const button = (format: TableFormat, label: string, look?: 'filled' | 'text'): VNode => {
    const save = (): Promise<void> => {
      isBusy.value = true;
      return downloadTable(file, table, format).finally(() => (isBusy.value = false));
    };
    return (
      <Button look={look} icon={Download} disabled={isBusy.value} onClick={save}>
        {label}
      </Button>
    );
  };
  return (
    <>
      <p class="hint">
        {t(rows.length > ROWS_PREVIEWED ? 'table_size_cut' : 'table_size', {
          rows: formatCount(rows.length),
          columns: formatCount(columns.length),
          shown: ROWS_PREVIEWED,
        })}
      </p>
      <TableGrid
        columns={columns.slice(0, COLUMNS_PREVIEWED)}
        rows={rows.slice(0, ROWS_PREVIEWED).map((cells) => cells.slice(0, COLUMNS_PREVIEWED))}
      />
      <TableRemarks remarks={remarks} />
      <div class="buttons">
        {button('xlsx', t('table_download_xlsx'), 'filled')}
        {button('csv', t('panel_download_csv'))}
        {hasIds && button('plain_csv', t('table_download_plain'), 'text')}
      </div>
      {hasIds && <p class="hint">{t('table_plain_hint')}</p>}
    </>
  );
}
