import { type MessageKey, type MessageParams, type Notice, notice } from '../notice';
import type { Effects } from '../page/effects';
import { collapseSpaces, truncate } from '../text';
import type { ActionView } from './view';

export type Translate = (key: MessageKey, params?: MessageParams) => string;

/** Each verb has two messages: what is to be done, and `_past` for what was. */
type Verb = MessageKey extends infer Key ? (Key extends `action_${infer Name}_past` ? Name : never) : never;
type Action = Pick<ActionView, 'name' | 'params' | 'target' | 'effects'> & Partial<Pick<ActionView, 'outcome'>>;

const QUOTE_LIMIT = 80;

const VERBS: Record<string, Verb | ((params: Action['params']) => Verb)> = {
  done: 'done',
  go_to_url: 'go',
  open_tab: 'open_tab',
  search_google: 'search',
  go_back: 'back',
  wait: 'wait',
  click_element: ({ button, count }) => (button === 'right' ? 'right_click' : count === 2 ? 'double_click' : 'click'),
  input_text: ({ text }) => (text === '' ? 'clear' : 'type'),
  send_keys: 'keys',
  scroll_down: 'scroll_down',
  scroll_up: 'scroll_up',
  scroll_to_text: 'scroll_to',
  get_dropdown_options: 'options',
  select_dropdown_option: 'select',
  switch_tab: 'switch_tab',
  close_tab: 'close_tab',
  extract_content: ({ part }) => (Number(part) > 1 ? 'read_part' : 'read'),
  find_text: 'find',
  hover: 'hover',
  drag_drop: 'drag',
  handle_dialog: ({ accept }) => (accept ? 'accept' : 'dismiss'),
  upload_file: 'upload',
  save_file: ({ append }) => (append ? 'append' : 'save'),
  screenshot: 'screenshot',
  click_at: 'click_at',
  ask_user: 'ask',
};

/** One plain line for a person: "Clicked “Add to basket”". */
export function actionLine({ name, params, target, outcome }: Action, t: Translate): string {
  const rule = Object.hasOwn(VERBS, name) ? VERBS[name] : undefined;
  if (!rule) return quote(name);
  const verb = typeof rule === 'string' ? rule : rule(params);
  return t(outcome === 'ok' ? `action_${verb}_past` : `action_${verb}`, {
    ...Object.fromEntries(SLOTS.map((slot) => [slot, quote(params[slot] ?? '…')])),
    ...(name === 'input_text' && hidesText({ target, outcome }) && { text: '••••' }),
    question: collapseSpaces(String(params.question ?? '…')),
    url: shortAddress(String(params.url ?? '…')),
    target: target?.name ? t('action_named', { name: quote(target.name) }) : t('action_unnamed'),
  });
}

/** Until the action starts, nothing says whether its field is for a password. */
function hidesText({ target, outcome }: Pick<Action, 'target' | 'outcome'>): boolean {
  return target ? Boolean(target.sensitive) : outcome !== undefined;
}

const SLOTS = ['text', 'query', 'keys', 'goal', 'part', 'name', 'x', 'y'];

/** The consequence that a person would have noticed, if there was one. */
export function effectLine({ download, dialog, toasts, openedTab }: Effects = { changed: false }): Notice | undefined {
  if (download) return notice('action_effect_download', { name: quote(download) });
  if (openedTab) return notice('action_effect_tab', { url: shortAddress(openedTab.url) });
  const said = dialog?.message || toasts?.[0];
  return said ? notice('action_effect_said', { text: quote(said) }) : undefined;
}

export function shortAddress(url: string): string {
  return quote(url.replace(/^https?:\/\/(www\.)?/, '').replace(/\/$/, ''));
}

function quote(value: unknown): string {
  return truncate(collapseSpaces(String(value).replace(/<secret>(.*?)<\/secret>/g, '•••• ($1)')), QUOTE_LIMIT);
}
