// What the preview of a run's file and that of a routine's table share.
import type { VNode } from 'preact';
import { ENCODINGS } from '../../../src/data/encodings';
import { remarkNotices } from '../../../src/data/remarks';
import type { Remark, Sheet, Table } from '../../../src/data/sheet';
import { t, word } from '../../messaging/i18n';
import { SelectField } from '../components/fields';

export function TableGrid({ columns, rows }: Sheet): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard.
    <section class="table-preview" aria-label={t('table_preview')} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((name) => (
              <th>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell) => (
                <td title={cell}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function TableRemarks({ remarks }: { remarks: Remark[] }): VNode | null {
  // The field for the encoding says that itself.
  const notices = remarkNotices(remarks.filter(({ kind }) => kind !== 'encoding'));
  if (notices.length === 0) return null;
  return (
    <ul class="table-remarks hint">
      {notices.map((each) => (
        <li>{word(each)}</li>
      ))}
    </ul>
  );
}

export function EncodingField({ value, onChoose }: { value: string; onChoose(encoding: string): unknown }): VNode {
  return (
    <SelectField
      label={t('table_encoding')}
      hint={t('table_encoding_hint')}
      value={value}
      options={Object.entries({ [value]: value.toUpperCase(), ...ENCODINGS })}
      onCommit={(encoding) => void onChoose(encoding)}
    />
  );
}

interface SheetFieldProps {
  tables: Table[];
  value: number;
  onChoose(place: number): unknown;
}

export function SheetField({ tables, value, onChoose }: SheetFieldProps): VNode | null {
  if (tables.length < 2) return null;
  return (
    <SelectField
      label={t('table_sheet')}
      value={String(value)}
      options={tables.map(({ sheetName = '' }, at) => [String(at), sheetName])}
      onCommit={(place) => void onChoose(Number(place))}
    />
  );
}
