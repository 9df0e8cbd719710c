import { useSignal } from '@preact/signals';
import { Plus, Trash2 } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { t } from '../../messaging/i18n';
import { Banner } from '../components/banner';
import { Button, IconButton } from '../components/button';
import { sayIfRefused } from '../components/fields';
import type { Problem } from '../state/settings';
import { Section, useUnsaved } from '../state/unsaved';

type Fields = Record<string, string | string[]>;

interface Editing<Entry> {
  /** The title of the entry that is being changed. Not its place, since the list can change meanwhile. */
  replaces?: string;
  entry: Entry;
  problem?: Problem;
}

interface EntryListProps<Entry> {
  value: Entry[];
  onCommit(entries: Entry[]): Promise<Problem>;
  blank: Entry;
  addLabel: string;
  describe(entry: Entry): [title: string, detail: string];
  fields(entry: Entry, change: (changes: Partial<Entry>) => undefined): ComponentChildren;
  /** What keeps the entry from being saved beside the others. */
  check(entry: Entry, others: Entry[]): Problem;
}

/** A list whose entries have several fields, and so are saved whole. */
export function EntryList<Entry extends Fields>(props: EntryListProps<Entry>): VNode {
  const { value: entries, onCommit, blank, addLabel, describe, fields, check } = props;
  const [kept, keep] = useUnsaved(addLabel);
  const editing = useSignal<Editing<Entry> | undefined>(
    typeof kept?.typed === 'object' ? { replaces: kept.replaces, entry: { ...blank, ...kept.typed } } : undefined,
  );
  const edit = (next?: Editing<Entry>): void => {
    editing.value = next;
    keep(next && { replaces: next.replaces, typed: next.entry });
  };
  const change = (changes: Partial<Entry>): undefined => {
    if (editing.value) edit({ ...editing.value, entry: { ...editing.value.entry, ...changes } });
  };
  const save = async (): Promise<void> => {
    if (!editing.value) return;
    const { replaces, entry } = editing.value;
    const found = entries.findIndex((old) => describe(old)[0] === replaces);
    const at = found < 0 ? entries.length : found;
    const problem = check(entry, entries.toSpliced(at, 1)) ?? (await onCommit(entries.toSpliced(at, 1, entry)));
    edit(problem ? { replaces, entry, problem } : undefined);
  };
  if (editing.value) {
    return (
      <div class="entry-editor" ref={focusFirstField}>
        {/* The entry is kept whole, and not field by field. */}
        <Section.Provider value="">{fields(editing.value.entry, change)}</Section.Provider>
        {editing.value.problem && <Banner tone="error">{editing.value.problem}</Banner>}
        <div class="buttons end">
          <Button onClick={() => edit()}>{t('panel_cancel')}</Button>
          <Button look="filled" onClick={save}>
            {t('settings_save')}
          </Button>
        </div>
      </div>
    );
  }
  return (
    <div>
      <ul>
        {entries.map((entry, at) => {
          const [title, detail] = describe(entry);
          return (
            <li key={title} class="row">
              <button
                type="button"
                title={t('settings_edit')}
                onClick={() => (editing.value = { replaces: title, entry })}
              >
                <span class="two-lines">
                  <span class="one-line">{title}</span>
                  <span class="one-line hint">{detail}</span>
                </span>
              </button>
              <IconButton
                icon={Trash2}
                label={t('panel_remove', { name: title })}
                onClick={() => sayIfRefused(onCommit(entries.toSpliced(at, 1)))}
              />
            </li>
          );
        })}
      </ul>
      <Button look="text" icon={Plus} onClick={() => (editing.value = { entry: blank })}>
        {addLabel}
      </Button>
    </div>
  );
}

function focusFirstField(editor: HTMLElement | null): void {
  editor?.querySelector('input')?.focus();
}
