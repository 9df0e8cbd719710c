import { signal } from '@preact/signals';
import { messageOf } from '../../../src/result';
import { t } from '../../messaging/i18n';

export const toast = signal('');
let timer: ReturnType<typeof setTimeout>;

export function showToast(text: string): void {
  toast.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.value = ''), 3000 + text.length * 80);
}

export function reportError(error: unknown): void {
  showToast(t('error_unexpected', { detail: messageOf(error) }));
}
