import { signal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { t } from '../../messaging/i18n';
import { Button } from './button';

interface Question {
  title: string;
  text: ComponentChildren;
  /** The label of the button that confirms. */
  action: string;
}

const pending = signal<(Question & { settle(confirmed: boolean): void }) | undefined>(undefined);

export function confirm(question: Question): Promise<boolean> {
  // One question at a time: the dialog takes the focus, and a field that loses it may ask again.
  if (pending.value) return Promise.resolve(false);
  return new Promise((settle) => {
    pending.value = { ...question, settle };
  });
}

export function openModally(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

export function Confirmation(): VNode | null {
  if (!pending.value) return null;
  const { title, text, action, settle } = pending.value;
  return (
    <dialog
      ref={openModally}
      aria-labelledby="confirmation-title"
      aria-describedby="confirmation-text"
      onClose={({ currentTarget }) => {
        pending.value = undefined;
        settle(currentTarget.returnValue === 'confirmed');
      }}
    >
      <h2 id="confirmation-title">{title}</h2>
      <div id="confirmation-text">{text}</div>
      <form method="dialog" class="buttons end">
        <Button type="submit">{t('panel_cancel')}</Button>
        <Button type="submit" look="filled" value="confirmed">
          {action}
        </Button>
      </form>
    </dialog>
  );
}
