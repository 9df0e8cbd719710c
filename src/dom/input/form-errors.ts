import type { Effects } from '../../page/effects';
import { hasWords, truncate } from '../../text';
import { shownNameOf } from '../names';
import type { Subscriber } from '../observer';
import { isDeclaredControl, isField } from '../roles';
import { invalidityOf } from '../snapshot/states';
import { seenTextOf } from '../text-of';
import { closest, focusedElement, matches, queryAll, textContentOf } from '../tree';
import { isVisible } from '../visibility';
import { shownIn } from './popups';

/** Class names only add suspicion: a message that they point to is quoted, and holds back a submit. */
export const ERROR_MESSAGES = ':is([class*=error i],[class*=invalid i]):not([class*=boundary i],tr)';
/** An editor underlines its own text with such classes. */
const NO_MESSAGES = '[contenteditable],[role=code],pre,code';
const MAX_TRACKED = 50;
const MAX_REPORTED = 3;
const MESSAGE_LENGTH = 200;

/** Empty if the element holds more than a message. */
export function messageIn(element: Element): string {
  const isMessage =
    (textContentOf(element)?.trim().length ?? 0) < MESSAGE_LENGTH * 3 &&
    !isDeclaredControl(element) &&
    !closest(element, NO_MESSAGES) &&
    queryAll(element, 'input,select,textarea').length === 0;
  const message = isMessage ? truncate(seenTextOf(element, MESSAGE_LENGTH), MESSAGE_LENGTH) : '';
  return hasWords(message) ? message : '';
}

/** The validation errors that one action brings up. */
export class FormErrors implements Subscriber {
  readonly #flagged = new Set<Element>();
  readonly #rewritten = new Set<Element>();

  /** A form that the server has refused comes back with its errors marked. */
  constructor(loaded: boolean) {
    if (loaded) for (const field of queryAll(document, '[aria-invalid=true]')) this.#flagged.add(field);
  }

  onMutation({ attributeName, oldValue }: MutationRecord, element: Element): void {
    if (attributeName === 'aria-invalid' && oldValue !== 'true') this.#flagged.add(element);
    const mayReveal = !attributeName || /^(class|style|hidden)$/.test(attributeName);
    if (mayReveal && this.#rewritten.size < MAX_TRACKED && matches(element, `${ERROR_MESSAGES},[role=alert]`))
      this.#rewritten.add(element);
  }

  /** The browser refuses to submit a form. Scripts that only check it fire the same event, but move no focus. */
  onEvent({ type, target }: Event): void {
    if (type === 'invalid' && target instanceof Element) this.#flagged.add(target);
  }

  list(appeared: Element[], subject: Element | undefined): Effects['errors'] {
    const isRefused = (field: Element): boolean =>
      matches(field, '[aria-invalid=true]') || (field === focusedElement() && matches(field, ':user-invalid'));
    const fields = [...this.#flagged].filter((field) => isField(field) && isRefused(field) && isVisible(field));
    const errors: NonNullable<Effects['errors']> = fields.slice(0, MAX_REPORTED).map((field) => {
      const told = invalidityOf(field);
      return { field: shownNameOf(field), message: typeof told === 'string' ? told : undefined };
    });
    // After a press an alert may just as well say "Saved".
    const selector = subject && isField(subject) ? `${ERROR_MESSAGES},[role=alert]` : ERROR_MESSAGES;
    const rewritten = [...this.#rewritten].filter((element) => matches(element, selector));
    for (const element of shownIn([...rewritten, ...appeared.slice(-MAX_TRACKED)], selector)) {
      const message = messageIn(element);
      if (message && !errors.some((error) => error.message?.includes(message))) errors.push({ message });
    }
    return errors.length > 0 ? errors.slice(0, MAX_REPORTED) : undefined;
  }
}
