// An approval in a person's words. The panel, notifications and the command line all say the same.

import { gestureOf } from '../actions/registry';
import type { MessageKey } from '../notice';
import type { ValueChange } from '../page/submission';
import type { Approval, CardChange, CardValue } from '../policy/approval-card';
import type { StoppedRequest } from '../policy/requests/stopped-request';
import { attachedFileOf } from '../policy/site-pairs';
import { collapseSpaces } from '../text';
import { displayHost, isWebUrl } from '../url';
import { actionLine, type Translate } from './action-line';
import type { Question } from './events';

export interface CardRow {
  label: string;
  value: string;
  /** What `value` has replaced. */
  was?: string;
  /** Our own remark on the value. */
  note?: string;
}

export interface CardSection {
  kind: 'changed' | 'request' | 'selected' | 'edits' | 'values' | 'hidden';
  title: string;
  rows: CardRow[];
  /** Says how many rows are left out. */
  more?: string;
}

const CHANGE_LABELS: Partial<Record<CardChange['kind'], MessageKey>> = {
  target: 'panel_approval_control',
  context: 'panel_approval_context',
  address: 'card_address',
  selection: 'card_selection',
  item: 'card_selection',
  rest: 'card_rest',
};

/** Why the user is asked. */
export function cardReason({ reason: { code, params } }: Approval, t: Translate): string {
  const name = code === 'approval_carried' && attachedFileOf(String(params?.from));
  return name ? t('approval_carried_file', { ...params, name }) : t(code, params);
}

/** What will be done, and where. Rows without a value do not apply. */
export function cardSummary({ call, control, context, destination }: Approval, t: Translate): CardRow[] {
  // Typed text stands among the values, where a password is masked.
  const params = gestureOf(call.name) === 'type' && call.params.text ? { text: '…' } : call.params;
  // An address has a row of its own, in full.
  const host = 'url' in params && isWebUrl(control) && { url: displayHost(control) };
  const action = actionLine(
    { name: call.name, params: { ...params, ...host }, target: { index: -1, name: control } },
    t,
  );
  const unlessSaid = (text: string): string => (action.includes(text) ? '' : text);
  return [
    { label: t('panel_approval_action'), value: action },
    { label: t('card_keys'), value: unlessSaid(String(params.keys ?? '')) },
    { label: t('panel_approval_control'), value: unlessSaid(control) },
    { label: t('card_destination'), value: destination ?? '' },
    { label: t('panel_approval_context'), value: context },
  ].filter(({ value }) => value);
}

function valueRow({ label, value, length, partial, toggle }: CardValue, t: Translate): CardRow {
  const note = partial ? t('card_partial') : length ? t('card_cut', { length }) : undefined;
  return { label, value: toggle ? t('card_ticked') : value, note };
}

function changeRow({ label, was, now, toggle }: ValueChange, t: Translate): CardRow {
  if (was === now) return { label, value: now, note: t('card_changed_unseen') };
  const worded = (value: string): string =>
    toggle ? t(value ? 'card_ticked' : 'card_unticked') : value || t('card_empty');
  return { label, was: worded(was), value: worded(now) };
}

function moreOf(t: Translate, count = 0): string | undefined {
  return count > 0 ? t('card_more', { count }) : undefined;
}

function requestSection({ method, address, request, values, moreValues }: StoppedRequest, t: Translate): CardSection {
  return {
    kind: 'request',
    title: t('card_request', { method, address }),
    // The kind is what an allowance would cover.
    rows: [{ label: t('card_request_kind'), value: request }, ...(values ?? [])],
    more: values ? moreOf(t, moreValues) : t('card_request_unread'),
  };
}

/** Those that have anything to say, the most pressing first. */
export function cardSections(approval: Approval, t: Translate): CardSection[] {
  const { values, hidden = [], edits = [], changes = [], selection, unlisted, requests = [] } = approval;
  const changed = changes.map((change): CardRow => {
    const label = CHANGE_LABELS[change.kind];
    const row = changeRow({ ...change, label: label ? t(label) : change.label }, t);
    return change.restless ? { ...row, note: t('card_restless') } : row;
  });
  const isAmongEdits = ({ label, value }: CardValue): boolean =>
    edits.some((edit) => edit.label === label && edit.now === value);
  const sections: CardSection[] = [
    { kind: 'changed', title: t('card_changed'), rows: changed },
    ...requests.map((request) => requestSection(request, t)),
    {
      kind: 'selected',
      title: t('card_selected', { count: selection?.count ?? 0 }),
      rows: selection?.items.map((value) => ({ label: '', value })) ?? [],
      more: moreOf(t, selection && selection.count - selection.items.length),
    },
    { kind: 'edits', title: t('card_edits'), rows: edits.map((edit) => changeRow(edit, t)) },
    {
      kind: 'values',
      title: t('panel_approval_values'),
      rows: values
        .filter((value) => !isAmongEdits(value))
        .toSorted((a, b) => Number(a.toggle ?? false) - Number(b.toggle ?? false))
        .map((value) => valueRow(value, t)),
      more: moreOf(t, unlisted?.shown),
    },
    {
      kind: 'hidden',
      title: t('card_hidden', { count: hidden.length + (unlisted?.hidden ?? 0) }),
      rows: hidden.map((value) => valueRow(value, t)),
      more: moreOf(t, unlisted?.hidden),
    },
  ];
  return sections.filter(({ rows, more }) => rows.length > 0 || more);
}

function rowLine({ label, was, value, note }: CardRow): string {
  return [label && `${label}:`, was && `${was} →`, value, note].filter(Boolean).join(' ');
}

/** The card on one line, so that no text of the page can pass for a line of ours. */
function cardLine(approval: Approval, t: Translate): string {
  const [action, ...facts] = cardSummary(approval, t);
  const sections = cardSections(approval, t).map(({ kind, title, rows, more }) => ({
    kind,
    line: `${title}: ${[...rows.map(rowLine), ...(more ? [more] : [])].join('; ')}`,
  }));
  // A notification shows only the start.
  const { first = [], last = [] } = Object.groupBy(sections, ({ kind }) => (kind === 'changed' ? 'first' : 'last'));
  const lines = [
    action?.value,
    ...first.map(({ line }) => line),
    ...facts.map(rowLine),
    ...last.map(({ line }) => line),
  ];
  return collapseSpaces(lines.join(' | ').replace(/\p{Cc}/gu, ' '));
}

/** Any question, as one text. */
export function wordQuestion(question: Question, t: Translate): string {
  if (question.kind === 'ask') return question.text;
  if (question.kind === 'token_cap') return t('question_token_cap', { spent: question.spent });
  return t('question_approval', {
    reason: cardReason(question, t),
    site: question.site,
    details: cardLine(question, t),
  });
}
