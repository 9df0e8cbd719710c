// The text that the user or the run has selected.

import type { TextLine } from '../../page/snapshot';
import { quote, truncate } from '../../text';
import { isSensitive } from '../field-values';
import { shownNameOf } from '../names';
import { typeset } from '../reader/typeset';
import { isEditable, isTextControl } from '../roles';
import { holdsSecret } from '../secret-marks';
import { type Filter, readBlocks, SEEN } from '../text-of';
import { childrenOf, focusedElement, lineageOf, nextOf, parentOf } from '../tree';
import { isVisible } from '../visibility';
import type { Scope } from './scope';
import { shownChildrenOf } from './text-slice';

const LIMIT = 1000;
/** How far a secret may reach past the ends of a selection and still be known for one. */
const MARGIN = 100;

interface Selected {
  text: string;
  /** With what stands before and after it. */
  around: string;
  field: Element | undefined;
}

function widened(text: string, start: number, end: number): string {
  return text.slice(Math.max(0, start - MARGIN), Math.min(end, start + LIMIT) + MARGIN);
}

function selectedInField(field: HTMLInputElement | HTMLTextAreaElement): Selected | undefined {
  // A code editor's unseen textarea holds only scratch.
  if (isSensitive(field) || !isVisible(field)) return undefined;
  const { value, selectionStart: start, selectionEnd: end } = field;
  // Fields for mail addresses and numbers do not tell where their selection is.
  if (start === null || end === null) return { text: String(getSelection()), around: value, field };
  return { text: value.slice(start, end), around: widened(value, start, end), field };
}

/** Reads only what lies in the range, without a look at the thousands of rows before it. */
function filterFor(range: Range, around: string[]): Filter<Scope> {
  const { startContainer, startOffset, endContainer, endOffset } = range;
  const pathTo = (node: Node): Node[] => (node.parentNode ? [node, ...pathTo(node.parentNode)] : [node]);
  const [starts, ends] = [pathTo(startContainer), pathTo(endContainer)];
  return {
    ...SEEN,
    *childrenOf(element) {
      const level = starts.indexOf(element);
      if (level < 0 && !ends.includes(element) && element !== (starts.at(-1) as ShadowRoot).host)
        return yield* shownChildrenOf(element);
      const first = level === 0 ? element.childNodes[startOffset] : (starts[level - 1] ?? childrenOf(element)[0]);
      for (let node = first ?? null, begun = false; node; node = nextOf(node)) {
        if (range.intersectsNode(node)) {
          begun = true;
          yield node;
        } else if (begun || level >= 0) return;
      }
    },
    textOf(node, holder) {
      if (!SEEN.textOf(node, holder)) return '';
      const [start, end] = [node === startContainer ? startOffset : 0, node === endContainer ? endOffset : node.length];
      around.push(widened(node.data, start, end));
      return typeset(node.data.slice(start, Math.min(end, start + LIMIT + 1)), holder, node);
    },
  };
}

function selectedInPage(shadowRoots: ShadowRoot[]): Selected | undefined {
  const selection = getSelection();
  const [composed] = selection?.type === 'Range' ? selection.getComposedRanges({ shadowRoots }) : [];
  if (!composed) return undefined;
  const range = new Range();
  range.setStart(composed.startContainer, composed.startOffset);
  range.setEnd(composed.endContainer, composed.endOffset);
  const common = range.commonAncestorContainer;
  const holder = common instanceof Element ? common : common instanceof ShadowRoot ? common.host : parentOf(common);
  const around: string[] = [];
  const text = holder ? readBlocks(holder, filterFor(range, around), LIMIT + 1).join('\n') : '';
  return { text, around: around.join(''), field: lineageOf(holder).find(isEditable) };
}

/** The note that quotes the selection, if there is one that may be shown. */
export function selectionNote(shadowRoots: ShadowRoot[]): TextLine | undefined {
  const focused = focusedElement();
  const inField = isTextControl(focused) && isEditable(focused);
  const selected = inField ? selectedInField(focused) : selectedInPage(shadowRoots);
  if (!selected?.text || (selected.field && holdsSecret(selected.field))) return undefined;
  const name = selected.field && shownNameOf(selected.field);
  const place = selected.field ? ` in the field${name ? ` ${quote(name, 60)}` : ''}` : '';
  const text = `Selected text${place}:`;
  return {
    kind: 'note',
    text,
    depth: 0,
    floating: true,
    selection: { text: truncate(selected.text, LIMIT), around: selected.around },
  };
}
