import { failure, ok, type Result } from '../result';
import { quote } from '../text';
import { describeIssues } from '../zod';
import type { Action, ActionCall, ResolvedAction } from './action';
import { askUser } from './ask-user';
import { clickAt } from './click-at';
import { clickElement } from './click-element';
import { closeTab } from './close-tab';
import { collectDetails } from './collect-details';
import { collectRows } from './collect-rows';
import { done } from './done';
import { dragDrop } from './drag-drop';
import { editText } from './edit-text';
import { extractContent } from './extract-content';
import { findText } from './find-text';
import { getDropdownOptions } from './get-dropdown-options';
import { goBack } from './go-back';
import { goToUrl } from './go-to-url';
import { handleDialog } from './handle-dialog';
import { hover } from './hover';
import { inputText } from './input-text';
import { whyOversized } from './limits';
import { openTab } from './open-tab';
import { queryFiles } from './query-files';
import { readFile } from './read-file';
import { reload } from './reload';
import { saveFile } from './save-file';
import { savePage } from './save-page';
import { screenshot } from './screenshot';
import { scrollDown, scrollUp } from './scroll';
import { scrollToText } from './scroll-to-text';
import { searchGoogle } from './search-google';
import { selectDropdownOption } from './select-dropdown-option';
import { selectText } from './select-text';
import { sendKeys } from './send-keys';
import { switchTab } from './switch-tab';
import { typeText } from './type-text';
import { whyMisread } from './unknown-params';
import { uploadFile } from './upload-file';
import { wait } from './wait';

/** In the order that the model reads them: the commonest first. */
export const ACTIONS: readonly Action[] = [
  clickElement,
  inputText,
  done,
  sendKeys,
  editText,
  typeText,
  selectText,
  selectDropdownOption,
  getDropdownOptions,
  scrollDown,
  scrollUp,
  scrollToText,
  findText,
  extractContent,
  collectRows,
  collectDetails,
  goToUrl,
  searchGoogle,
  goBack,
  reload,
  openTab,
  switchTab,
  closeTab,
  wait,
  hover,
  dragDrop,
  handleDialog,
  uploadFile,
  saveFile,
  savePage,
  readFile,
  queryFiles,
  askUser,
  screenshot,
  clickAt,
];

export function actionsFor(vision: boolean): Action[] {
  return ACTIONS.filter((action) => vision || !action.needsVision);
}

export function actionNamed(name: string | undefined): Action | undefined {
  return ACTIONS.find((action) => action.name === name);
}

export function gestureOf(name: string | undefined): Action['gesture'] {
  return actionNamed(name)?.gesture;
}

/** Whether it goes to whatever has the keyboard focus. */
export function goesToFocus(name: string): boolean {
  return actionNamed(name)?.refs?.({}).target === 'focused';
}

/** The action behind a call, and the call with only the parameters that the action knows. */
export function validateCall({ name, params }: ActionCall, vision: boolean): Result<ResolvedAction> {
  const action = actionsFor(vision).find((candidate) => candidate.name === name);
  if (!action) return failure('invalid', `There is no action ${quote(name, 60)}. Use one from the schema.`);
  const oversized = whyOversized({ name, params });
  if (oversized) return failure('invalid', oversized);
  const parsed = action.params.safeParse(params);
  if (!parsed.success) return failure('invalid', `${name}: ${describeIssues(parsed.error)}.`);
  const misread = whyMisread(action, { name, params });
  return misread ? failure('invalid', misread) : ok({ action, call: action.call(parsed.data) });
}
