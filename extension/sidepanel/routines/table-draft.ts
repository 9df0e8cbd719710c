// The table that the user is preparing. It outlasts its view, which a dry run leaves for the chat.
import { type Signal, signal } from '@preact/signals';
import type { TableReading } from '../../../src/data/parsing';
import type { ColumnRules } from '../../../src/routines/table-inputs';

interface TableDraft {
  routineId: string;
  /** The inputs that `mapping` and `answers` were made for. */
  inputs: string;
  pasted: Signal<string>;
  file: Signal<File | undefined>;
  read: Signal<TableReading | undefined>;
  /** Which sheet of a workbook. */
  place: Signal<number>;
  withUncertain: Signal<boolean>;
  mapping: Signal<Record<string, number>>;
  answers: Signal<ColumnRules>;
}

let latest: TableDraft | undefined;

export function tableDraftOf(routineId: string): TableDraft {
  if (latest?.routineId !== routineId)
    latest = {
      routineId,
      inputs: '',
      pasted: signal(''),
      file: signal(),
      read: signal(),
      place: signal(0),
      withUncertain: signal(false),
      mapping: signal({}),
      answers: signal({}),
    };
  return latest;
}
