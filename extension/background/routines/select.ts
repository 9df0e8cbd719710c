import type { RunSelect } from '../../../src/routines/expression';
import { guardingSettings } from '../current-settings';
import { fileEngines } from '../offscreen';

/** SQLite outside a run. Replies are kept, since a loop's rows ask the same again and again. */
export function selectOver(tables: File[]): RunSelect {
  const replies = new Map<string, ReturnType<RunSelect>>();
  return (sql) => {
    const reply =
      replies.get(sql) ??
      fileEngines.query({ sql, whole: true, files: tables }, guardingSettings().secrets, new AbortController().signal);
    replies.set(sql, reply);
    return reply;
  };
}
