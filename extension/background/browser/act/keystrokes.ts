import type { FocusedField } from '../../../../src/page/frame-acting';
import { type KeyStroke, SHIFT, strokeForCharacter } from '../../../../src/page/keys';
import { failure, type Result } from '../../../../src/result';
import { graphemesOf } from '../../../../src/text';
import type { FramePath } from '../frames';
import type { TabAction } from './tab-action';

/** Which characters are sent as keys. Keys set off an editor's auto-indent and Markdown shortcuts. `paced` sends one a frame. */
type Keyed = 'none' | 'last' | 'all' | 'paced';

/** Longer text is inserted at once, as dictation is. */
const MAX_KEYED_LENGTH = 100;

/** Splits text into key strokes and strings to insert. No key is ever Enter or Tab. */
function splitText(text: string, keyed: Keyed): (KeyStroke | string)[] {
  const atOnce = keyed === 'none' || keyed === 'last' || text.length > MAX_KEYED_LENGTH;
  const insertedLength = atOnce ? text.length - (keyed !== 'none' && /[a-z\d]$/i.test(text) ? 1 : 0) : 0;
  const characters = graphemesOf(text.slice(insertedLength)).map((segment) =>
    segment.length === 1 && segment >= ' ' && segment !== '\x7f' ? strokeForCharacter(segment) : segment,
  );
  const parts = insertedLength > 0 ? [text.slice(0, insertedLength), ...characters] : characters;
  // Some pages take up a field's text only when a key comes up, so it always ends with one.
  return typeof parts.at(-1) === 'object' ? parts : [...parts, SHIFT];
}

export async function keepsFocus(action: TabAction, frame: FramePath, afterFrame: boolean): Promise<boolean> {
  const kept = await action.call(frame, 'keepsFocus', [afterFrame, action.input.mode === 'trusted'], { inject: false });
  return kept.ok && kept.value;
}

export function focusLost(thief: string): Result<never> {
  return failure('focus_lost', `Typing stopped because ${thief} took the focus; look at the page, then type again`);
}

/** Types at the caret, after the keys in `first`, and stops early if the field loses the focus. */
export async function sendText(
  action: TabAction,
  { frame, hasFrames }: Pick<FocusedField, 'hasFrames'> & { frame: FramePath },
  text: string,
  keyed: Keyed,
  first: KeyStroke[] = [],
): Promise<void> {
  const { input } = action;
  // Nothing would intercept keys in another frame that takes the focus, so where there are frames, check before each.
  const checksEachKey = keyed === 'paced' || hasFrames;
  let queued = first;
  const flush = async (): Promise<void> => {
    if (queued.length > 0) await input.press(frame, queued);
    queued = [];
  };
  for (const part of splitText(text, keyed)) {
    if (checksEachKey && part !== SHIFT) {
      await flush();
      if (!(await keepsFocus(action, frame, keyed === 'paced'))) return;
    }
    if (typeof part !== 'string') queued = [...queued, part];
    else await flush().then(() => input.insert(frame, part));
  }
  await flush();
}
