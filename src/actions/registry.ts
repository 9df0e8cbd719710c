import type { Action } from './action';
import { askUser } from './ask-user';
import { clickAt } from './click-at';
import { clickElement } from './click-element';
import { closeTab } from './close-tab';
import { done } from './done';
import { dragDrop } from './drag-drop';
import { extractContent } from './extract-content';
import { findText } from './find-text';
import { getDropdownOptions } from './get-dropdown-options';
import { goBack } from './go-back';
import { goToUrl } from './go-to-url';
import { handleDialog } from './handle-dialog';
import { hover } from './hover';
import { inputText } from './input-text';
import { openTab } from './open-tab';
import { saveFile } from './save-file';
import { screenshot } from './screenshot';
import { scrollDown, scrollUp } from './scroll';
import { scrollToText } from './scroll-to-text';
import { searchGoogle } from './search-google';
import { selectDropdownOption } from './select-dropdown-option';
import { sendKeys } from './send-keys';
import { switchTab } from './switch-tab';
import { uploadFile } from './upload-file';
import { wait } from './wait';

/** In the order that the model reads them: the commonest first. */
export const ACTIONS: readonly Action[] = [
  clickElement,
  inputText,
  done,
  sendKeys,
  selectDropdownOption,
  getDropdownOptions,
  scrollDown,
  scrollUp,
  scrollToText,
  findText,
  extractContent,
  goToUrl,
  searchGoogle,
  goBack,
  openTab,
  switchTab,
  closeTab,
  wait,
  hover,
  dragDrop,
  handleDialog,
  uploadFile,
  saveFile,
  askUser,
  screenshot,
  clickAt,
];

export function actionsFor(vision: boolean): Action[] {
  return ACTIONS.filter((action) => vision || !action.needsVision);
}
