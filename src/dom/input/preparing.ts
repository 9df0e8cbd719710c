import type { TypingPlan } from '../../page/frame-acting';
import { failure, ok, type Result } from '../../result';
import { checkActionable } from '../actionability/checks';
import { HitTargetInterceptor } from '../actionability/interceptor';
import { nativeSelectOf } from '../dropdowns/native';
import { roleOf } from '../roles';
import { isVisible } from '../visibility';
import type { ActionSession } from './action-session';
import { fieldOf, Typing } from './typing';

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
