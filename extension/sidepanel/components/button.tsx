import { useSignal } from '@preact/signals';
import { Check, Copy, type LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes, VNode } from 'preact';
import { t } from '../../messaging/i18n';

type Attributes = Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'icon' | 'label'>;

interface ButtonProps extends Attributes {
  look?: 'filled' | 'tonal' | 'outlined' | 'text';
  icon?: LucideIcon;
}

export function Button({ look = 'outlined', icon: Icon, children, ...rest }: ButtonProps): VNode {
  return (
    <button type="button" class={`button ${look}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ icon: Icon, label, ...rest }: Attributes & { icon: LucideIcon; label: string }): VNode {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

export function CopyButton({ text, label }: { text: string; label: string }): VNode {
  const copied = useSignal(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    copied.value = true;
    setTimeout(() => (copied.value = false), 2000);
  };
  return (
    <IconButton icon={copied.value ? Check : Copy} label={copied.value ? t('panel_copied') : label} onClick={copy} />
  );
}
