import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };

interface BannerProps {
  tone: keyof typeof ICONS;
  children: ComponentChildren;
  actions?: ComponentChildren;
}

export function Banner({ tone, children, actions }: BannerProps): VNode {
  const Icon = ICONS[tone];
  return (
    <div class={`banner ${tone}`}>
      <Icon />
      <p role={tone === 'info' ? undefined : 'alert'}>{children}</p>
      {actions && <div class="buttons">{actions}</div>}
    </div>
  );
}
