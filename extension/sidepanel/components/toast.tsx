import type { VNode } from 'preact';
import { toast } from '../state/toast';

export function Toast(): VNode {
  return (
    <div class="toast-place" role="status">
      {toast.value && <p class="toast">{toast.value}</p>}
    </div>
  );
}
