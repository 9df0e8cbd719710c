import type { ScrollRequest } from '../../../../src/page/frame-acting';
import { truncate } from '../../../../src/text';
import type { FramePath } from '../frames';
import { type Action, Refusal, unwrap } from './action';
import type { Outcome } from './outcome';
import { enterFrame, spotOf } from './pointing';

export async function scroll(outcome: Outcome, request: ScrollRequest): Promise<void> {
  const { action, facts } = outcome;
  let frame = request.index === undefined ? action.top : await action.locate(request.index);
  let scrolled = unwrap(await action.call(frame, 'scrollRegion', request));
  while (scrolled.how === 'frame') {
    frame = await enterFrame(action, frame, scrolled.child);
    scrolled = unwrap(await action.call(frame, 'scrollRegion', { ...request, index: undefined }));
  }
  if (scrolled.how === 'wheel')
    await action.input.wheel(await spotOf(action, frame, scrolled.point, 'drop'), scrolled.pixels);
  const { changed } = await outcome.settle('nothing');
  // A virtual list replaces its rows, but the next scroll or any other planned action can still run.
  facts.restructured = false;
  if (scrolled.how === 'scrolled')
    Object.assign(facts, { changed: scrolled.moved || changed, remark: scrolled.remark });
  else if (!changed) facts.remark = 'there is nothing to scroll here';
}

async function reveal(action: Action, frame: FramePath, text: string): Promise<boolean> {
  const found = await action.call(frame, 'scrollToText', text);
  if (!Array.isArray(found)) {
    await spotOf(action, frame, found, 'drop');
    return true;
  }
  for (const child of await action.deps.frames.childrenOf(frame, found, action.signal)) {
    const shown =
      child &&
      (await reveal(action, child, text).catch((error) => (error instanceof Refusal ? false : Promise.reject(error))));
    if (shown) return true;
  }
  return false;
}

export async function scrollToText(outcome: Outcome, text: string): Promise<void> {
  if (!text.trim()) throw new Refusal('invalid', 'Give the text to scroll to');
  if (!(await reveal(outcome.action, outcome.action.top, text))) {
    const quoted = JSON.stringify(truncate(text, 80));
    throw new Refusal(
      'not_found',
      `${quoted} is not on the page; try fewer words, or scroll if a list loads more as it goes`,
    );
  }
  await outcome.settle('nothing');
  Object.assign(outcome.facts, { changed: true, restructured: false, remark: 'the text is now in view' });
}
