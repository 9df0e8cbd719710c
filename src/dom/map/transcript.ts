import { truncate } from '../../text';
import { attributeOf } from '../tree';
import { areaOf, type Box, encloses, intersection } from '../visibility';
import { isLegible } from './legibility';
import type { Piece } from './pieces';
import type { Scope } from './scope';
import { LONG_TEXT, sliceWithin } from './text-slice';

/** Text in a taller box is measured by itself. */
const LOW_BOX = 300;

/** The pieces found so far, with inline text run together into lines. */
export class Transcript {
  readonly pieces: Piece[] = [];
  #line: Piece | undefined;

  add(piece: Piece): void {
    this.#line = undefined;
    this.pieces.push(piece);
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
      this.pieces.push(this.#line);
    }
  }

  addText(node: Text, scope: Scope): void {
    const { data } = node;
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
    const slice = whole ? { text: data, box: rect } : areaOf(flow) > 0 && sliceWithin(node, flow);
    if (!slice) return;
    scope.legible ??= isLegible(scope) && (whole || style.contentVisibility !== 'hidden');
    if (!scope.legible) return;
    const box = whole ? rect : intersection(slice.box, flow);
    const [first = '', ...rest] = keepsBreaks(slice.text) ? slice.text.split('\n') : [slice.text];
    this.write(first, scope, box);
    for (const text of rest) {
      this.breakLine();
      this.write(text, scope, box);
    }
  }

  addImage(scope: Scope): void {
    const text = attributeOf(scope.element, 'alt')?.trim();
    if (text && scope.style.visibility === 'visible') this.write(` ${truncate(text, 100)} `, scope, scope.box);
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
