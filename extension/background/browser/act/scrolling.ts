import type { ScrollRequest } from '../../../../src/page/frame-acting';
import { failure, ok, type Result } from '../../../../src/result';
import { truncate } from '../../../../src/text';
import type { FramePath } from '../frames';
import { positionInTab } from './pointing';
import { settle } from './settle';
import type { TabAction } from './tab-action';

async function scrollIn(action: TabAction, frame: FramePath, request: ScrollRequest): Promise<Result<unknown>> {
  const reply = await action.call(frame, 'scrollRegion', [request]);
  if (!reply.ok) return reply;
  const scrolled = reply.value;
  if (scrolled.how === 'frame') {
    const child = await action.enterFrame(frame, scrolled.child);
    return child.ok ? scrollIn(action, child.value, { ...request, index: undefined }) : child;
  }
  if (scrolled.how === 'wheel') {
    const position = await positionInTab(action, frame, scrolled.point, 'drop');
    const turned = position.ok ? await action.input.wheel(position.value, scrolled.pixels) : position;
    if (!turned.ok) return turned;
  }
  const { changed } = await settle(action, 'nothing');
  // A virtual list replaces its rows, but the actions planned after the scroll can still run.
  action.effects.restructured = false;
  if (scrolled.how === 'scrolled') {
    action.effects.changed = scrolled.moved || changed;
    action.remarks.push(scrolled.remark);
  } else if (!changed) action.remarks.push('there is nothing to scroll here');
  return reply;
}

export async function scroll(action: TabAction, request: ScrollRequest): Promise<Result<unknown>> {
  const frame = request.index === undefined ? ok(action.top) : await action.locate(request.index);
  return frame.ok ? scrollIn(action, frame.value, request) : frame;
}

/** Scrolls to the text in a frame or in a frame inside it, and says whether it was found. */
async function reveal(action: TabAction, frame: FramePath, text: string): Promise<Result<boolean>> {
  const found = await action.call(frame, 'scrollToText', [text]);
  if (!found.ok) return found;
  if (!Array.isArray(found.value)) {
    const position = await positionInTab(action, frame, found.value, 'drop');
    return position.ok ? ok(true) : position;
  }
  for (const child of await action.deps.frames.childrenOf(frame, found.value, action.signal)) {
    const shown = child && (await reveal(action, child, text));
    if (shown?.ok && shown.value) return shown;
  }
  return ok(false);
}

export async function scrollToText(action: TabAction, text: string): Promise<Result<unknown>> {
  if (!text.trim()) return failure('invalid', 'Give the text to scroll to');
  const shown = await reveal(action, action.top, text);
  if (!shown.ok) return shown;
  if (!shown.value) {
    const quoted = JSON.stringify(truncate(text, 80));
    return failure(
      'not_found',
      `${quoted} is not on the page; try fewer words, or scroll if a list loads more as it goes`,
    );
  }
  await settle(action, 'nothing');
  action.effects = { ...action.effects, changed: true, restructured: false };
  action.remarks.push('the text is now in view');
  return shown;
}
