import { useSignal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, TargetedKeyboardEvent, TargetedMouseEvent, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { IconButton } from './button';

interface MenuProps {
  icon: LucideIcon;
  label: string;
  children: ComponentChildren;
}

/** A button with a popover, which the browser closes on Escape or a click elsewhere. */
export function Menu({ icon, label, children }: MenuProps): VNode {
  const id = useId();
  const place = useSignal<Record<string, string>>({});
  const open = useSignal(false);
  const placeBeside = ({ currentTarget }: TargetedMouseEvent<HTMLButtonElement>): void => {
    const { top, bottom, left, right } = currentTarget.getBoundingClientRect();
    place.value = {
      ...(top > innerHeight / 2 ? { bottom: `${innerHeight - top}px` } : { top: `${bottom}px` }),
      ...(left > innerWidth / 2 ? { right: `${innerWidth - right}px` } : { left: '12px' }),
    };
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only relays arrow keys between the controls inside.
    <div class="menu-anchor" onKeyDown={moveFocus}>
      <IconButton icon={icon} label={label} popovertarget={id} onClick={placeBeside} />
      <div
        id={id}
        class="menu"
        popover="auto"
        style={place.value}
        onBeforeToggle={({ newState }) => (open.value = newState === 'open')}
      >
        {open.value && children}
      </div>
    </div>
  );
}

function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('.menu :is(button, input)')];
  const at = items.findIndex((item) => item.matches(':focus'));
  items.at(event.key === 'ArrowDown' ? (at + 1) % items.length : Math.max(at, 0) - 1)?.focus();
}

export function MenuItem({ icon: Icon, label, onPick }: { icon: LucideIcon; label: string; onPick(): unknown }): VNode {
  const pick = ({ currentTarget }: TargetedMouseEvent<HTMLButtonElement>): void => {
    currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
    onPick();
  };
  return (
    <button type="button" class="menu-item" onClick={pick}>
      <Icon />
      {label}
    </button>
  );
}
