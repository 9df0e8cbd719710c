import type { ComponentChildren, VNode } from 'preact';

/** Labelled values. Those without a value are left out. */
export function Facts({ rows }: { rows: [label: string, value: ComponentChildren][] }): VNode {
  return (
    <dl class="facts">
      {rows.map(
        ([label, value]) =>
          value && (
            <div>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
