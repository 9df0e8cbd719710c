import type { Dropdown, TypingPlan } from '../../page/frame-acting';
import { failure, ok, type Result } from '../../result';
import { checkActionable } from '../actionability/checks';
import { HitTargetInterceptor } from '../actionability/interceptor';
import { nextFrame } from '../rendering';
import { roleOf } from '../roles';
import { isVisible } from '../visibility';
import type { ActionSession } from './action-session';
import {
  chooseNative,
  dropdownBehind,
  findScripted,
  listNative,
  listScripted,
  looksLikeDropdown,
  nativeSelectOf,
  type Option,
  shownOptions,
} from './dropdowns';
import { fieldOf, Typing } from './typing';

/** A dropdown may say that it is open well before it has drawn its list. */
const LATE_LIST_MS = 1000;
const TEXT_ROLES = /^(combobox|textbox|searchbox|spinbutton)$/;

/** Focuses the field behind an index, or the one that a click on it has brought up, and intercepts keys that would miss it. */
export async function prepareTyping(
  session: ActionSession,
  index: number,
  text: string,
  clicked: boolean,
): Promise<Result<TypingPlan>> {
  const found = session.find(index, clicked);
  if (!found.ok) return found;
  const { element, surface, name } = found.value;
  if (nativeSelectOf(element)) return failure('wrong_target', `${name} is a dropdown; use select_dropdown_option`);
  const field = clicked ? session.fieldFocusedBy(element) : fieldOf(element);
  if (!field) {
    if (!clicked && TEXT_ROLES.test(roleOf(element))) return ok({ how: 'click_first' });
    return failure('wrong_target', `${name} takes no text; type into a text field, or click it and use send_keys`);
  }
  if (!clicked) {
    // A field that is only a pixel wide sits behind the box that stands for it.
    const own = isVisible(field) ? field : (field.parentElement ?? field);
    const shown = field === element && surface !== element ? surface : own;
    const reached = await checkActionable({ element: shown, surface: shown, name }, 'reach');
    if (!reached.ok) return reached;
  }
  session.actOn(field);
  const typing = new Typing(field, text, session.hasFrames());
  session.typing = typing;
  const plan = typing.prepare(name);
  const interceptor = plan.ok ? HitTargetInterceptor.forKeys(() => typing.hasFocus()) : undefined;
  session.setInterceptor(interceptor, plan.ok);
  return plan;
}

export async function seekOption(
  session: ActionSession,
  index: number,
  text: string | undefined,
  opened: boolean,
): Promise<Result<Dropdown>> {
  const found = session.find(index, opened);
  if (!found.ok) return found;
  const { name } = found.value;
  const element = dropdownBehind(found.value.element);
  session.option = element;
  const native = nativeSelectOf(element);
  const list = native ?? (element instanceof HTMLInputElement ? element.list : null);
  if (list) {
    if (text === undefined) return ok(listNative(list));
    if (!native) return failure('wrong_target', `${name} is a text field with suggestions; use input_text`);
    const reached = await session.checkTarget(index, 'reach');
    return reached.ok ? chooseNative(native, text) : reached;
  }
  const leftOpen = (looksLikeDropdown(element) && session.broughtUp.get(element)) || [];
  const read = (): Option[] => shownOptions(element, opened ? session.watcher.appeared() : leftOpen);
  const deadline = performance.now() + (opened && !document.hidden ? LATE_LIST_MS : 0);
  while (performance.now() < deadline && read().length === 0) await nextFrame();
  if (!opened && read().length === 0) {
    return looksLikeDropdown(element)
      ? ok({ state: 'closed', opener: element === found.value.element ? index : 'option' })
      : failure('wrong_target', `${name} is not a dropdown; click it if it opens a list`);
  }
  if (text === undefined) return ok(await listScripted(read));
  const option = await findScripted(read, text);
  if (!option.ok) {
    const field = session.fieldFocusedBy(element);
    return ok({
      state: 'missing',
      reason: option.error,
      searchable: field instanceof HTMLInputElement && !field.readOnly,
    });
  }
  session.actOn(element);
  session.option = option.value.element;
  return ok(option.value.chosen ? { state: 'chosen' } : { state: 'found', label: option.value.label });
}
