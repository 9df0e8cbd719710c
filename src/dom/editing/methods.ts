import type { FieldTarget, FrameActing } from '../../page/frame-acting';
import { failure, ok, type Result } from '../../result';
import { checkActionable } from '../actionability/checks';
import { HitTargetInterceptor } from '../actionability/interceptor';
import { nativeSelectOf } from '../dropdowns/native';
import { childFrameOf, isFrame } from '../frame-links';
import type { ActionSession } from '../input/action-session';
import { fieldOf, Typing } from '../input/typing';
import type { PageObserver } from '../observer';
import { nextFrame } from '../rendering';
import { isEditable, roleOf } from '../roles';
import { descendantsOf, focusedElement } from '../tree';
import { isRendered, isVisible } from '../visibility';
import { fieldWith, selectInPage } from './phrases';
import { stepperValueOf } from './steppers';
import { partlyDrawnEditors, withWholeTexts } from './whole-texts';

type EditingMethods = Pick<
  FrameActing,
  | 'prepareTyping'
  | 'expectSecret'
  | 'focusField'
  | 'readField'
  | 'readFieldBack'
  | 'selectInField'
  | 'hasLeftoverBlock'
  | 'resetBlock'
  | 'paste'
  | 'selectPhrase'
  | 'readStepper'
>;

const TEXT_ROLES = /^(combobox|textbox|searchbox|spinbutton)$/;
const NO_FIELD = failure('focus_lost', 'The field lost the focus; look at the page');

/** The field behind an index, or the one that a click on it has brought up. Undefined if it needs that click. */
async function findField(
  session: ActionSession,
  target: FieldTarget,
  clicked: boolean,
): Promise<Result<HTMLElement | undefined>> {
  if (target === 'focused') {
    const focused = focusedElement();
    return focused instanceof HTMLElement && isEditable(focused) ? ok(focused) : NO_FIELD;
  }
  const found = session.find(target, clicked);
  if (!found.ok) return found;
  const { element, surface, name } = found.value;
  if (nativeSelectOf(element)) return failure('wrong_target', `${name} is a dropdown; use select_dropdown_option`);
  const field = clicked ? session.fieldFocusedBy(element) : fieldOf(element);
  if (!field) {
    if (!clicked && TEXT_ROLES.test(roleOf(element))) return ok(undefined);
    return failure('wrong_target', `${name} takes no text; type into a text field, or click it and use type_text`);
  }
  if (clicked) return ok(field);
  // A field that is only a pixel wide sits behind the box that stands for it.
  const own = isVisible(field) ? field : (field.parentElement ?? field);
  const shown = field === element && surface !== element ? surface : own;
  const reached = await checkActionable({ element: shown, surface: shown, name }, 'reach');
  return reached.ok ? ok(field) : reached;
}

export function createEditingMethods(session: ActionSession, observer: PageObserver): EditingMethods {
  /** Focuses a field, and from then on intercepts keys that would miss it. */
  function begin<Value>(field: HTMLElement, focus: (typing: Typing) => Result<Value>): Result<Value> {
    session.actOn(field);
    const typing = new Typing(field, session.hasFrames());
    session.typing?.end();
    session.typing = typing;
    const focused = focus(typing);
    session.setInterceptor(focused.ok ? HitTargetInterceptor.forKeys(() => typing.hasFocus()) : undefined, focused.ok);
    return focused;
  }

  return {
    async prepareTyping(index, text, clicked, written) {
      const field = await findField(session, index, clicked);
      if (!field.ok) return field;
      return field.value
        ? begin(field.value, (typing) => typing.prepare(`[${index}]`, text, written))
        : ok({ how: 'click_first' });
    },
    expectSecret: (text) => session.typing?.expectSecret(text),
    async focusField(target, clicked) {
      const field = await findField(session, target, clicked);
      if (!field.ok) return field;
      const name = target === 'focused' ? 'The field' : `[${target}]`;
      return field.value ? begin(field.value, (typing) => typing.focus(name)) : ok('click_first');
    },
    async readField() {
      // An editor learns of the focus from an event, and may redraw itself for it.
      await nextFrame();
      const { typing } = session;
      if (typing?.hasFocus()) return ok(typing.editor.read());
      return failure(
        'focus_lost',
        `The field gave the focus to ${typing?.thief}, so nothing was typed; use that instead`,
      );
    },
    readFieldBack: (written) => ({
      ...session.typing?.editor.readBack(),
      becameTags:
        session.typing?.field instanceof HTMLInputElement &&
        session.typing.becameTags(written, session.watcher.lastAppeared),
    }),
    async selectInField(span) {
      const editor = session.typing?.editor;
      return editor !== undefined && (span === 'all' ? editor.selectAll() : editor.select(span));
    },
    hasLeftoverBlock: () => session.typing?.editor.leftoverBlock() !== undefined,
    resetBlock: async () => session.typing?.editor.resetBlock(),
    paste: async (text, html) => session.keysMayGoOn() && (await session.typing?.editor.paste(text, html)) === true,
    async selectPhrase(phrase, index) {
      const found = index === undefined ? undefined : session.find(index);
      if (found && !found.ok) return found;
      const scope = found?.value.element ?? document.body;
      const editors = found ? [] : partlyDrawnEditors(observer);
      const field = isEditable(scope)
        ? ok(scope as HTMLElement)
        : await withWholeTexts(editors, () => fieldWith(phrase, scope));
      if (!field.ok) return field;
      if (field.value) return begin(field.value, (typing) => typing.focus('The field', { toChange: false }));
      session.actOn(null);
      const selected = await selectInPage(phrase, scope);
      if (!selected.ok) return selected;
      if (selected.value !== undefined) return ok({ selected: selected.value });
      return ok({ frames: [...descendantsOf(scope, isRendered)].filter(isFrame).map(childFrameOf) });
    },
    async readStepper() {
      await nextFrame();
      const { typing } = session;
      return typing?.hasFocus() ? stepperValueOf(typing.field) : undefined;
    },
  };
}
