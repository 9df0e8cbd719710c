import { placesOf } from '../../page/field-content';
import { findMatches } from '../../page/passages';
import { failure, ok, type Result } from '../../result';
import { quote } from '../../text';
import { isSensitive, markedValueOf } from '../field-values';
import { editorBoxOf } from '../hidden-fields';
import { nextFrame } from '../rendering';
import { isEditable } from '../roles';
import { holdsSecret } from '../secret-marks';
import { descendantsOf } from '../tree';
import { isVisible } from '../visibility';
import { RichText } from './rich-text';
import { selectInDocument } from './selection';

function tooMany(phrase: string, count: number): Result<never> {
  const advice = 'give more of the text around it, or the index of its field';
  return failure('ambiguous', `${quote(phrase, 80)} occurs ${count} times, so nothing was selected; ${advice}`);
}

/** The one field inside `scope` that holds the phrase, if any does. */
export function fieldWith(phrase: string, scope: Element): Result<HTMLElement | undefined> {
  const fields = [...descendantsOf(scope, (inner) => getComputedStyle(inner).display !== 'none')]
    .filter(
      (inner) =>
        isEditable(inner) && !isSensitive(inner) && !holdsSecret(inner) && isVisible(editorBoxOf(inner) ?? inner),
    )
    .flatMap((field) => placesOf(phrase, markedValueOf(field)).map(() => field as HTMLElement));
  return fields.length > 1 ? tooMany(phrase, fields.length) : ok(fields[0]);
}

/** Selects a phrase of the page's own text, and returns what is then selected. Undefined if the page lacks it. */
export async function selectInPage(phrase: string, scope: Element): Promise<Result<string | undefined>> {
  const page = new RichText(scope, { skip: isEditable });
  const exact = placesOf(phrase, page);
  // The map breaks and joins lines in its own way.
  const loose = (): typeof exact =>
    findMatches([page.text], phrase).map(({ offset }) => {
      const [start, words] = [offset(), phrase.replace(/[\s|]/g, '').length];
      const end = start + (new RegExp(`^(?:[\\s|]*[^\\s|]){${words}}`).exec(page.text.slice(start))?.[0].length ?? 0);
      return { start, end };
    });
  const [place, ...others] = exact.length > 0 ? exact : loose();
  if (!place) return ok(undefined);
  if (others.length > 0) return tooMany(phrase, others.length + 1);
  selectInDocument(...page.boundariesOf(place));
  await nextFrame();
  const selected = String(getSelection()).trim();
  return selected
    ? ok(page.text.slice(place.start, place.end))
    : failure('not_applied', 'The page does not let that text be selected');
}
