// An action's result in a person's words, from its types. The model's own text stays in English.
import type { MessageKey } from '../notice';
import type { Effects, PageRequest } from '../page/effects';
import type { FailureCode } from '../result';
import { shortAddress, shorten, type Translate } from './action-line';
import type { ActionView } from './view';

const REASONS: Record<FailureCode, MessageKey | undefined> = {
  gone: 'result_gone',
  replaced: 'result_gone',
  covered: 'result_covered',
  disabled: 'result_disabled',
  hidden: 'result_hidden',
  moving: 'result_moving',
  unreachable: 'result_unreachable',
  wrong_target: 'result_wrong_target',
  focus_lost: 'result_focus_lost',
  not_applied: 'result_not_applied',
  no_option: 'result_no_option',
  empty_list: 'result_no_option',
  not_chosen: 'result_not_applied',
  ambiguous: 'result_ambiguous',
  not_found: 'result_not_found',
  invalid: 'result_invalid',
  blocked: 'result_blocked',
  // The outcome says it all.
  denied: undefined,
  dialog_open: 'result_dialog_open',
  load_failed: 'result_load_failed',
  unscriptable: 'result_unscriptable',
  page_changed: 'result_page_changed',
  timeout: 'result_timeout',
  unavailable: 'result_unavailable',
  interrupted: 'result_dropped_interrupted',
  unconfirmed: 'result_unconfirmed',
  unfounded_input: 'result_unfounded',
  unfounded_answer: 'result_unfounded',
  error: 'result_error',
};

/** Why the action failed, was refused or did not run, if that is known. */
export function reasonLine({ code, rule, cause }: ActionView, t: Translate): string | undefined {
  if (cause) return t(`result_dropped_${cause}`);
  if (rule) return t(`result_blocked_${rule}`);
  const key = code && REASONS[code];
  return key && t(key);
}

/** All that is known of how the action went, one sentence a fact. */
export function resultLines(action: ActionView, t: Translate): string[] {
  const { outcome, effects, target } = action;
  if (outcome !== 'ok') return [reasonLine(action, t) ?? t(`action_outcome_${outcome}`)];
  if (!effects) return [t('status_done')];
  const seen = [
    ...whereItLed(effects, t),
    ...whatChanged(target?.sensitive ? { ...effects, value: undefined } : effects, t),
    ...whatThePageSaid(effects, t),
  ].filter((line) => typeof line === 'string');
  return [
    ...(seen.length > 0 ? seen : [t(effects.changed ? 'result_changed' : 'result_unchanged')]),
    ...(effects.requests ?? []).map((request) => requestLine(request, t)),
  ];
}

type Line = string | undefined;

function whereItLed(effects: Effects, t: Translate): Line[] {
  const { navigatedTo, openedTab, returnedToTab, switchedToTab, pageStatus, loadError, stillLoading } = effects;
  const url = navigatedTo ?? (returnedToTab ?? switchedToTab)?.url;
  const error = pageStatus ?? loadError;
  return [
    url && t('result_now_at', { url: shortAddress(url) }),
    openedTab && t('action_effect_tab', { url: shortAddress(openedTab.url) }),
    error === undefined ? undefined : t('action_effect_error', { error }),
    stillLoading ? t('result_still_loading') : undefined,
  ];
}

function whatChanged({ value, fields = [], moreFields, removed, copied, download }: Effects, t: Translate): Line[] {
  return [
    value === undefined ? undefined : t('result_value', { value: shorten(value) }),
    ...fields.map((field) => t('result_field', { name: shorten(field.name || '…'), value: shorten(field.value) })),
    moreFields ? t('result_more_fields', { count: moreFields }) : undefined,
    removed && t(removed.hidden ? 'result_items_hidden' : 'result_items_removed', { count: removed.count }),
    copied && t('action_effect_copied', { text: shorten(copied) }),
    download && t('action_effect_download', { name: shorten(download) }),
  ];
}

function whatThePageSaid({ dialog, toasts = [], errors = [] }: Effects, t: Translate): Line[] {
  const said = new Set([dialog?.message, ...toasts, ...errors.map(({ message }) => message)]);
  return [
    ...errors.map(({ field }) => (field ? t('result_field_invalid', { name: shorten(field) }) : undefined)),
    ...[...said].map((text) => (text ? t('action_effect_said', { text: shorten(text) }) : undefined)),
  ];
}

function requestLine({ method, path, status, error, count = 1 }: PageRequest, t: Translate): string {
  return `${method} ${path} → ${status ?? error ?? t('result_no_answer')}${count > 1 ? ` ×${count}` : ''}`;
}
