// The values that an element can give, by the same reader as the page map.
import type { FieldPattern, ValueSource } from '../../page/collecting';
import { collapseSpaces, hasWords } from '../../text';
import { paints } from '../contrast';
import { checkedOf, shownValueOf } from '../field-values';
import { shownNameOf } from '../names';
import { perTask } from '../per-task';
import { addressOf, NOTHING_DRAWN, tooltipOf } from '../reader/drawn-text';
import { isField } from '../roles';
import { secretEditors } from '../secret-editors';
import { type Filter, READABLE, readBlocks } from '../text-of';
import { attributeOf, hasOwnText, parentOf, tagOf } from '../tree';
import { isVisible, type Styled, styledAlone } from '../visibility';
import { signatureOfElement } from './shapes';

/** A spreadsheet's cell holds no more. */
const LONGEST_VALUE = 32_000;

/** The cells of a list share their ancestors. */
const sharedStyledOf: (element: Element) => Styled = perTask((element: Element) => {
  const parent = parentOf(element);
  return styledAlone(element, parent ? sharedStyledOf(parent) : undefined);
});

const WITH_DRAWN: Filter<Styled> = { ...READABLE, enter: sharedStyledOf };
const PLAIN: Filter<Styled> = { ...WITH_DRAWN, drawnTextOf: () => NOTHING_DRAWN };

/** A box of its own beside an element's text, such as "New". */
function isBadge(child: Element): boolean {
  if (!/^(span|small|div)$/.test(tagOf(child)) || !attributeOf(child, 'class')) return false;
  const { style } = sharedStyledOf(child);
  return (paints(style) && Number.parseFloat(style.paddingLeft) > 0) || /badge|pill|chip/.test(child.className);
}

/** Unlike emphasis or a plain link, it is no part of the sentence around it. */
function isSetApart(child: Element): boolean {
  return Boolean(attributeOf(child, 'class')) || sharedStyledOf(child).display !== 'inline';
}

function attributeValueOf(element: Element, name: string): string {
  const value = collapseSpaces(attributeOf(element, name) ?? '');
  return value && (name === 'href' || name === 'src') ? (URL.parse(value, document.baseURI)?.href ?? '') : value;
}

/** One line a block. Empty if a person could not see it. */
export function linesOf(element: Element, { source, without = [] }: Pick<FieldPattern, 'source' | 'without'>): string {
  if (source === 'plain' || source === 'text' || source === 'own') {
    if (isField(element) || secretEditors.has(element)) return '';
    const skip =
      source === 'own'
        ? (inner: Element): boolean =>
            parentOf(inner) === element &&
            (without.includes(signatureOfElement(inner)) ||
              (without.length > 0 && isSetApart(inner)) ||
              (isBadge(inner) && hasOwnText(element)))
        : undefined;
    return readBlocks(element, source === 'text' ? WITH_DRAWN : PLAIN, LONGEST_VALUE, skip).join('\n');
  }
  const value = source === 'field' ? fieldValueOf(element) : toldValueOf(element, source);
  return value && isVisible(element, sharedStyledOf(element)) ? value : '';
}

function fieldValueOf(element: Element): string {
  const checked = checkedOf(element);
  if (checked !== undefined) return checked ? 'checked' : 'unchecked';
  return isField(element) ? (shownValueOf(element) ?? '') : '';
}

function toldValueOf(element: Element, source: ValueSource): string {
  if (source === 'address') return addressOf(element);
  // The map names a control that has no words after its icon.
  if (source === 'name') return hasWords(linesOf(element, { source: 'plain' })) ? '' : shownNameOf(element);
  return source === 'tooltip' ? tooltipOf(element) : attributeValueOf(element, source.slice(1));
}
