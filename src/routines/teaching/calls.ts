import type { ActionCall } from '../../actions/action';
import { clickElement } from '../../actions/click-element';
import { dragDrop } from '../../actions/drag-drop';
import { editText } from '../../actions/edit-text';
import { hover } from '../../actions/hover';
import { inputText } from '../../actions/input-text';
import { scrollDown } from '../../actions/scroll';
import { selectDropdownOption } from '../../actions/select-dropdown-option';
import { selectText } from '../../actions/select-text';
import { sendKeys } from '../../actions/send-keys';
import { uploadFile } from '../../actions/upload-file';
import { type Notice, notice } from '../../notice';
import type { ElementInfo } from '../../page/element-info';
import type { Gesture, GestureOf } from '../../page/gesture';
import { parseKeys } from '../../page/keys';
import { fail, ok, type Result } from '../../result';
import type { Passwords } from './passwords';
import { changesOf } from './text-change';

function typingCalls(typing: GestureOf<'type'>, target: ElementInfo, passwords: Passwords): ActionCall[] {
  const { index } = target;
  const { text } = typing.after;
  if (typing.secret) return [inputText.call({ index, text: text && passwords.placeholderFor(text, target) })];
  return changesOf(typing).map(({ whole, ...change }) =>
    whole ? inputText.call({ index, ...change }) : editText.call({ index, ...change }),
  );
}

/** The actions that do what a gesture did, or why none can. */
export function callsFor(
  gesture: Gesture,
  target: ElementInfo | undefined,
  passwords: Passwords,
): Result<ActionCall[], Notice> {
  if (gesture.kind === 'unrecordable') return fail(notice(`teach_gap_${gesture.what}`));
  if (gesture.kind === 'scroll') return ok([scrollDown.call(target ? { index: target.index } : {})]);
  if (gesture.kind === 'stray' && gesture.text) return fail(notice('teach_gap_click_on', { text: gesture.text }));
  if (gesture.kind === 'stray' || !target)
    return fail(notice(gesture.kind === 'upload' ? 'teach_gap_file' : 'teach_gap_click'));
  const { index } = target;
  switch (gesture.kind) {
    case 'click': {
      const { button, count, modifiers } = gesture;
      const manner = {
        ...(button !== 'left' && { button }),
        ...(count > 1 && { count }),
        ...(modifiers.length > 0 && { modifiers }),
      };
      return ok([clickElement.call({ index, ...manner })]);
    }
    case 'drag': {
      const { onto, dx, dy } = gesture;
      return ok([dragDrop.call(onto ? { index, to_index: onto.index } : { index, dx, dy })]);
    }
    case 'hover':
      return ok([hover.call({ index })]);
    case 'highlight':
      return ok([selectText.call({ index, text: gesture.text })]);
    case 'keys': {
      const { keys } = gesture;
      return parseKeys(keys).ok ? ok([sendKeys.call({ keys })]) : fail(notice('teach_gap_keys', { keys }));
    }
    case 'type':
      return ok(typingCalls(gesture, target, passwords));
    case 'select': {
      const { options, multiple, keeps } = gesture;
      const texts = multiple && !keeps ? ['', ...options] : options;
      return ok(texts.map((text) => selectDropdownOption.call({ index, text })));
    }
    case 'upload':
      return gesture.hidden && target.attributes.type === 'file'
        ? fail(notice('teach_gap_file'))
        : ok(gesture.files.map(({ name }) => uploadFile.call({ index, name })));
  }
}
