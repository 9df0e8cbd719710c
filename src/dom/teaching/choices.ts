import { toBase64 } from '../../base64';
import type { Gesture } from '../../page/gesture';
import { collapseSpaces } from '../../text';
import { isEditable } from '../roles';
import { focusedElement } from '../tree';
import { eventTargetOf, type Listen } from './events';
import type { Reporter } from './reporter';
import type { TypingRecorder } from './typing';

/** Uploaded files are stored with the routine, so their total size is capped. */
const LARGEST_FILES_BYTES = 10_000_000;

async function uploadOf(files: File[], hidden: boolean): Promise<Gesture> {
  if (files.reduce((sum, { size }) => sum + size, 0) > LARGEST_FILES_BYTES)
    return { kind: 'unrecordable', what: 'file' };
  const read = files.map(async (file) => ({
    name: file.name,
    type: file.type,
    base64: toBase64(new Uint8Array(await file.arrayBuffer())),
  }));
  return Promise.all(read).then(
    (contents) => ({ kind: 'upload', files: contents, hidden }),
    () => ({ kind: 'unrecordable', what: 'file' }),
  );
}

function labelsIn(select: HTMLSelectElement): string[] {
  return [...select.selectedOptions].map(({ label, value }) => collapseSpaces(label || value));
}

/** Records what is chosen in the browser's own pickers, of which a page learns only afterwards. */
export function recordChoices(reporter: Reporter, typing: TypingRecorder, listen: Listen): void {
  const chosen = new WeakMap<Element, string[]>();
  let isPressing = false;

  function upload(element: Element, files: File[], exact: boolean): void {
    const open = reporter.begin(element, { exact });
    const hidden = exact && !open.observation.controls.has(element);
    // Reported first, in case the page unloads before the files are read.
    reporter.tell(open, { kind: 'unrecordable', what: 'file' });
    void uploadOf(files, hidden).then((gesture) => {
      reporter.tell(open, gesture);
      reporter.release(open);
    });
  }

  listen('pointerdown', () => {
    isPressing = true;
  });
  for (const type of ['pointerup', 'pointercancel'] as const)
    listen(type, () => {
      isPressing = false;
    });
  listen('focusin', (event) => {
    const field = eventTargetOf(event);
    if (field instanceof HTMLSelectElement) chosen.set(field, labelsIn(field));
  });
  listen('input', (event) => {
    const field = eventTargetOf(event);
    const observation = reporter.lastObservation?.control === field ? reporter.lastObservation : undefined;
    // Chrome fills in a saved password on the first press anywhere, and will do so in a replay too.
    if (isPressing && !observation) return;
    if (field instanceof HTMLSelectElement) {
      const options = labelsIn(field);
      const keeps = (chosen.get(field) ?? []).every((label) => options.includes(label));
      chosen.set(field, options);
      reporter.report(
        field,
        { kind: 'select', options, multiple: field.multiple, keeps },
        { observation, exact: true },
      );
    } else if (field instanceof HTMLInputElement) {
      if (field.files?.length) upload(field, [...field.files], true);
      // A page's own `execCommand` is trusted too, but has an input type and no `beforeinput`.
      else if (isEditable(field))
        typing.noteInput(field, observation, !(event instanceof InputEvent && event.inputType));
    }
  });
  listen('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) upload(eventTargetOf(event), files, false);
  });
  listen('paste', (event) => {
    const { clipboardData } = event;
    if (clipboardData?.files.length && !clipboardData.getData('text/plain'))
      reporter.report(eventTargetOf(event), { kind: 'unrecordable', what: 'file' });
    else if (!isEditable(focusedElement() ?? document.documentElement))
      reporter.report(eventTargetOf(event), { kind: 'unrecordable', what: 'paste' });
  });
}
