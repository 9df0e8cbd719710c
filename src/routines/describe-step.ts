import { type MessageKey, type Notice, notice } from '../notice';
import { truncate } from '../text';
import type { Locator, Step, Template, Values } from './routine';
import { fill, outline } from './template';

export type Wording = (notice: Notice) => string;

const WORDINGS: Record<string, MessageKey> = {
  click_element: 'routine_step_click',
  get_dropdown_options: 'routine_step_click',
  input_text: 'routine_step_type',
  select_dropdown_option: 'routine_step_select',
  send_keys: 'routine_step_keys',
  go_to_url: 'routine_step_go',
  open_tab: 'routine_step_open_tab',
  search_google: 'routine_step_search',
  go_back: 'routine_step_back',
  switch_tab: 'routine_step_switch_tab',
  close_tab: 'routine_step_close_tab',
  scroll_down: 'routine_step_scroll',
  scroll_up: 'routine_step_scroll',
  scroll_to_text: 'routine_step_scroll',
  hover: 'routine_step_hover',
  drag_drop: 'routine_step_drag',
  handle_dialog: 'routine_step_accept',
  upload_file: 'routine_step_upload',
  save_file: 'routine_step_save_file',
  extract_content: 'routine_step_extract',
  click_at: 'routine_step_click_at',
  done: 'routine_step_answer',
};

/** Whether a routine can hold this action. */
export function isStepAction(action: string): boolean {
  return Object.hasOwn(WORDINGS, action);
}

function codeOf({ action, judged, checks, params }: Step): MessageKey {
  if (judged && action === 'click_element') return 'routine_step_pick';
  if (judged && (action === 'input_text' || action === 'search_google')) return 'routine_step_compose';
  if (checks !== undefined) return checks ? 'routine_step_check' : 'routine_step_uncheck';
  if (action === 'handle_dialog' && !params.accept) return 'routine_step_dismiss';
  return WORDINGS[action] ?? 'routine_step_click';
}

/** A step in plain words. Without `values`, variables stand by their names. */
export function describeStep(step: Step, word: Wording, values?: Values): string {
  const show = (template: Template = []): string => truncate(values ? fill(template, values) : outline(template), 200);
  const control = (locator: Locator | undefined): string => {
    if (!locator) return word(notice('routine_control_unnamed'));
    const label = show(locator.name);
    const name = label ? word(notice('routine_control', { name: label })) : word(notice('routine_control_unnamed'));
    const lead = locator.hadTwins && !step.judged ? locator.row.find((cell) => cell !== label) : undefined;
    const row = locator.keys.map(({ slot }) => show([slot])).join(', ') || lead;
    return row ? word(notice('routine_control_in_row', { control: name, row: truncate(row, 60) })) : name;
  };
  const text = step.text ? show(step.text) : String(step.params.keys ?? '');
  const params = {
    text,
    control: control(step.target),
    onto: control(step.onto),
    file: String(step.params.name ?? ''),
  };
  return word(notice(step.action === 'drag_drop' && !step.onto ? 'routine_step_drag_by' : codeOf(step), params));
}
