import { useSignal } from '@preact/signals';
import { ChevronDown } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';

interface FoldProps {
  summary: ComponentChildren;
  children: ComponentChildren;
  class?: string;
  startOpen?: boolean;
}

/** A disclosure whose content exists only while it is open. */
export function Fold({ summary, children, class: kind = '', startOpen = false }: FoldProps): VNode {
  const open = useSignal(startOpen);
  return (
    <details class={`fold ${kind}`} open={open.value} onToggle={(event) => (open.value = event.currentTarget.open)}>
      <summary>
        {summary}
        <ChevronDown class="chevron" />
      </summary>
      {open.value && <div class="fold-body">{children}</div>}
    </details>
  );
}
