import { fromBase64 } from '../../base64';
import type { PageFile } from '../../page/browser';
import { failure, ok, type Result } from '../../result';
import { middleOf } from '../geometry';
import { controlOf } from '../labels';
import { descendantsOf, lineageOf, matches, rectOf } from '../tree';
import { eventInitAt } from './synthetic-pointer';
import { announceChange } from './typing';

const NEARBY_LEVELS = 4;

function isFileInput(element: Element | null): element is HTMLInputElement {
  return element instanceof HTMLInputElement && element.type === 'file';
}

function onlyInputIn(box: Element): HTMLInputElement | undefined {
  const inputs = [...descendantsOf(box)].filter(isFileInput);
  return inputs.length === 1 ? inputs[0] : undefined;
}

function drop(zone: Element, dataTransfer: DataTransfer): boolean {
  const init = { ...eventInitAt(middleOf(rectOf(zone))), dataTransfer };
  const [, ...taken] = ['dragenter', 'dragover', 'drop'].map((type) => !zone.dispatchEvent(new DragEvent(type, init)));
  return taken.includes(true);
}

/** False asks for a click first, since only the chooser that a button opens shows for sure which input is its own. */
export function giveFile(element: Element, name: string, file: PageFile, mayClick: boolean): Result<boolean> {
  const control = controlOf(element);
  let input = isFileInput(control) ? control : onlyInputIn(element);
  const leaves = matches(element, 'a[href]:not([href^="#"]),form [type=submit]');
  if (!input && mayClick && !leaves) return ok(false);
  const transfer = new DataTransfer();
  const given = new File([fromBase64(file.base64)], file.name, { type: file.type });
  for (const held of input?.multiple ? (input.files ?? []) : []) if (held.name !== file.name) transfer.items.add(held);
  transfer.items.add(given);
  if (!input && drop(element, transfer)) return ok(true);
  for (const box of [...lineageOf(element)].slice(1, NEARBY_LEVELS)) input ??= onlyInputIn(box);
  if (!input)
    return failure(
      'wrong_target',
      `${name} takes no file; use the index of a file input, an upload button or a drop zone`,
    );
  if (input.disabled) return failure('disabled', `${name} is disabled`);
  input.files = transfer.files;
  announceChange(input);
  return ok(true);
}
