import type { ComponentChildren, VNode } from 'preact';
import type { Approval } from '../../../src/policy/approval-card';
import { type CardRow, type CardSection, cardSections, cardSummary } from '../../../src/run/card-wording';
import { t } from '../../messaging/i18n';
import { Facts } from '../components/facts';
import { Fold } from '../components/fold';

/** Rows beyond these are folded away, so that one long list does not push the next out of sight. */
const OPEN_ROWS = { changed: Number.POSITIVE_INFINITY, request: 7, selected: 5, edits: 8, values: 12, hidden: 0 };

export function ApprovalDetails({ approval }: { approval: Approval }): VNode {
  const sections = cardSections(approval, t).map((section) => <Section {...section} />);
  const urgent = approval.changes?.length ? 1 : 0;
  const summary = cardSummary(approval, t).map(({ label, value }): [string, string] => [label, value]);
  return (
    <>
      {sections.slice(0, urgent)}
      <Facts rows={[[t('panel_approval_site'), <b key="site">{approval.site}</b>], ...summary]} />
      {sections.slice(urgent)}
    </>
  );
}

function Section({ kind, title, rows, more }: CardSection): VNode {
  const [open, folded] = [rows.slice(0, OPEN_ROWS[kind]), rows.slice(OPEN_ROWS[kind])];
  const rest = more && <p class="hint">{more}</p>;
  return (
    <div class={`card-section card-${kind}`}>
      {open.length > 0 && <h3>{title}</h3>}
      <Rows kind={kind} rows={open} />
      {folded.length > 0 && (
        <Fold summary={open.length > 0 ? t('card_show_more', { count: folded.length }) : title}>
          <Rows kind={kind} rows={folded} />
        </Fold>
      )}
      {rest}
    </div>
  );
}

function Rows({ kind, rows }: Pick<CardSection, 'kind' | 'rows'>): VNode | null {
  if (rows.length === 0) return null;
  if (kind !== 'selected') return <Facts rows={rows.map((row) => [row.label || '—', drawValue(row)])} />;
  return (
    <ul>
      {rows.map(({ value }) => (
        <li>{value}</li>
      ))}
    </ul>
  );
}

function drawValue({ was, value, note }: CardRow): ComponentChildren {
  return (
    <>
      {was === undefined ? (
        value
      ) : (
        <>
          <del>{was}</del> → <ins>{value}</ins>
        </>
      )}
      {note && <span class="hint"> {note}</span>}
    </>
  );
}
