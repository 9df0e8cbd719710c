import { actionNamed } from '../actions/registry';
import { type MessageKey, type MessageParams, type Notice, notice } from '../notice';
import { type Effects, isFailure, isWrite } from '../page/effects';
import { collapseSpaces, truncate } from '../text';
import { displayUrl } from '../url';
import type { ActionView } from './view';

export type Translate = (key: MessageKey, params?: MessageParams) => string;

type ShownAction = Pick<ActionView, 'name' | 'params' | 'target' | 'effects'> & Partial<Pick<ActionView, 'outcome'>>;

const QUOTE_LIMIT = 80;

/** One plain line for a person: "Clicked “Add to basket”". */
export function actionLine({ name, params, target, outcome }: ShownAction, t: Translate): string {
  const action = actionNamed(name);
  if (!action) return shorten(name);
  const verb = typeof action.label === 'string' ? action.label : action.label(params);
  const line = t(outcome === 'ok' ? `action_${verb}_past` : `action_${verb}`, {
    ...Object.fromEntries(SLOTS.map((slot) => [slot, shorten(params[slot] ?? '…')])),
    ...(action.gesture === 'type' && hidesText({ target, outcome }) && { text: '••••' }),
    question: collapseSpaces(String(params.question ?? '…')),
    url: shortAddress(String(params.url ?? '…')),
    target: target?.name ? t('action_named', { name: shorten(target.name) }) : t('action_unnamed'),
  });
  return (action.manner?.(params) ?? []).reduce((action, how) => t(how.code, { ...how.params, action }), line);
}

/** Until the action starts, nothing says whether its field is for a password. */
function hidesText({ target, outcome }: Pick<ShownAction, 'target' | 'outcome'>): boolean {
  return target ? Boolean(target.sensitive) : outcome !== undefined;
}

const SLOTS = ['text', 'find', 'query', 'keys', 'goal', 'part', 'name', 'sql', 'x', 'y'];

/** The consequence that a person would have noticed, if there was one. */
export function effectLine(effects: Effects = { changed: false }): Notice | undefined {
  const { download, dialog, toasts, openedTab, requests, pageStatus, copied, errors } = effects;
  const refused = requests?.find((request) => isWrite(request) && isFailure(request));
  const error = refused?.status ?? refused?.error ?? pageStatus;
  if (error) return notice('action_effect_error', { error });
  if (copied) return notice('action_effect_copied', { text: shorten(copied) });
  if (download) return notice('action_effect_download', { name: shorten(download) });
  if (openedTab) return notice('action_effect_tab', { url: shortAddress(openedTab.url) });
  const said = dialog?.message || toasts?.[0] || errors?.[0]?.message;
  return said ? notice('action_effect_said', { text: shorten(said) }) : undefined;
}

export function shortAddress(url: string): string {
  return shorten(displayUrl(url));
}

/** On one short line, with secrets masked. */
export function shorten(value: unknown): string {
  return truncate(collapseSpaces(String(value).replace(/<secret>(.*?)<\/secret>/g, '•••• ($1)')), QUOTE_LIMIT);
}
