import { signal } from '@preact/signals';
import { t } from '../../messaging/i18n';
import { storedDraft } from '../../storage/panel-state';
import { formatSize } from '../format';

/** Files travel to the worker as base64 in one message, which Chrome caps at 64 MB. */
const ATTACHMENT_LIMIT = 30_000_000;

export const draft = signal('');
export const attachments = signal<File[]>([]);
/** Tabs that the next message lets the run see, beside the active one. */
export const sharedTabIds = signal<number[]>([]);
/** Why the draft could not be sent. */
export const draftProblem = signal('');
/** Counts requests to put the caret in the task box. */
export const focusRequests = signal(0);

export async function startDraft(): Promise<void> {
  draft.value = await storedDraft.load();
}

export function setDraft(text: string): void {
  draft.value = text;
  draftProblem.value = '';
  void storedDraft.save(text);
}

let offered = '';

/** Puts a text of ours in the box. It replaces an earlier one of ours, and goes below what the user has typed. */
export function offerDraft(text: string): void {
  const typed = draft.value === offered || draft.value === text ? '' : draft.value.trimEnd();
  offered = text;
  setDraft(typed ? `${typed}\n${text}` : text);
}

export function attach(files: File[]): void {
  const all = [...attachments.value.filter(({ name }) => !files.some((file) => file.name === name)), ...files];
  const size = all.reduce((sum, file) => sum + file.size, 0);
  const fits = size <= ATTACHMENT_LIMIT;
  if (fits) attachments.value = all;
  draftProblem.value = fits
    ? ''
    : t('panel_files_too_big', { size: formatSize(size), limit: formatSize(ATTACHMENT_LIMIT) });
}

export function encodeAttachment(file: File): Promise<{ name: string; type: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void =>
      resolve({ name: file.name, type: file.type, base64: String(reader.result).replace(/^data:[^,]*,?/, '') });
    reader.onerror = (): void => reject(new Error(t('panel_file_unreadable', { name: file.name })));
    reader.readAsDataURL(file);
  });
}
