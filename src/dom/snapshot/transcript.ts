import type { Box } from '../../page/snapshot';
import { truncate } from '../../text';
import { isWebUrl } from '../../url';
import { drawnTextOf } from '../drawn-text';
import { areaOf, encloses, intersection } from '../geometry';
import { areasOf, boundsOf } from '../image-maps';
import { isDeclaredControl } from '../roles';
import { attributeOf } from '../tree';
import { isLegible } from '../visibility';
import { nodeOf, type SnapshotNode } from './nodes';
import type { Scope } from './scope';
import { LONG_TEXT, sliceWithin } from './text-slice';

/** Text in a taller box is measured by itself. */
const LOW_BOX = 300;

const PRICE = /^\s*(?:\p{Sc}\s?[\d.,]+|[\d.,]+\s?\p{Sc}|\d+[.,]\d\d)\s*$/u;

/** The line is drawn through an element's children too, though they do not inherit the property. */
function isStruckOut(scope: Scope): boolean {
  return [scope, scope.parent].some((box) => box?.style.textDecorationLine.includes('line-through'));
}

function isInControl(scope: Scope | undefined): boolean {
  return scope !== undefined && (isDeclaredControl(scope.element) || isInControl(scope.parent));
}

function embeddedUrlOf(element: Element): string | undefined {
  const url = (element as HTMLObjectElement).data ?? (element as HTMLEmbedElement).src;
  return isWebUrl(url) && !/\.(svg|png|jpe?g|gif)\b/i.test(url) ? truncate(url, 300) : undefined;
}

/** The nodes found so far, with inline text run together into lines. */
export class Transcript {
  readonly nodes: SnapshotNode[] = [];
  #line: SnapshotNode | undefined;

  add(node: SnapshotNode): void {
    this.#line = undefined;
    this.nodes.push(node);
  }

  breakLine(): void {
    this.#line = undefined;
  }

  addSpace(): void {
    if (this.#line) this.#line.text += ' ';
  }

  write(text: string, { element, floating }: Scope, box: Box): void {
    if (this.#line) this.#line.text += text;
    else {
      this.#line = { kind: 'text', element, text, box, depth: 0, floating };
      this.nodes.push(this.#line);
    }
  }

  addText(source: Text, scope: Scope): void {
    const { data } = source;
    const { rect, flow, style } = scope;
    const keepsBreaks = (text: string): boolean => text.includes('\n') && style.whiteSpaceCollapse !== 'collapse';
    if (!/\S/.test(data)) {
      if (this.#line && keepsBreaks(data)) this.breakLine();
      else this.addSpace();
      return;
    }
    const whole =
      !scope.clipsContent &&
      rect.height > 2 &&
      rect.height < LOW_BOX &&
      data.length < LONG_TEXT &&
      encloses(flow, rect);
    const slice = whole ? { text: data, box: rect } : areaOf(flow) > 0 && sliceWithin(source, flow);
    if (!slice) return;
    scope.legible ??= isLegible(scope) && style.contentVisibility !== 'hidden';
    if (!scope.legible) return;
    const box = whole ? rect : intersection(slice.box, flow);
    const [first = '', ...rest] = keepsBreaks(slice.text) ? slice.text.split('\n') : [slice.text];
    this.write(PRICE.test(first) && isStruckOut(scope) ? `${first} (struck out)` : first, scope, box);
    for (const text of rest) {
      this.breakLine();
      this.write(text, scope, box);
    }
  }

  addNote(text: string, scope: Scope): void {
    this.add({ ...nodeOf('note', scope), text });
  }

  /** What the element shows other than through its children. */
  addDrawn(scope: Scope, tag: string): void {
    const { element, box, floating } = scope;
    // "$19" and a raised "99" are not "$1999".
    if (tag === 'sup' && /\d$/.test(this.#line?.text ?? '') && /^\d/.test(element.textContent ?? ''))
      this.write('^', scope, box);
    const drawn = drawnTextOf(element, tag);
    // A control's icons are left to its name, which takes them up only when it has no words.
    const text = drawn && (tag === 'img' || !isInControl(scope)) ? drawn : '';
    const source = /^(object|embed)$/.test(tag) && embeddedUrlOf(element);
    if ((!text && !source && tag !== 'img') || scope.style.visibility !== 'visible') return;
    if (text) this.write(` ${text} `, scope, box);
    if (source) this.addNote(`Embedded here: ${source}; open that URL to read it.`, scope);
    for (const area of areasOf(element)) {
      const shown = intersection(boundsOf(area, element), box);
      if (areaOf(shown) > 0)
        this.add({ ...nodeOf('control', { element: area, box: shown, floating }), signal: 'declared' });
    }
  }

  addItemNumber(scope: Scope): void {
    const { element, style } = scope;
    const list = element.parentElement;
    if (!(list instanceof HTMLOListElement) || list.reversed || style.listStyleType !== 'decimal' || !isLegible(scope))
      return;
    const number = attributeOf(element, 'value') ?? list.start + Array.prototype.indexOf.call(list.children, element);
    this.write(`${number}. `, scope, scope.box);
  }
}
