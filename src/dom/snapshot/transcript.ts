import type { Box } from '../../page/snapshot';
import { collapseSpaces, truncate } from '../../text';
import { spellOut } from '../../text/typography';
import { isWebUrl } from '../../url';
import { areaOf, intersection } from '../geometry';
import { areasOf, boundsOf } from '../image-maps';
import { keepsSpaces, typeset } from '../reader/typeset';
import { nodeOf, type SnapshotNode } from './nodes';
import type { Scope } from './scope';
import { seenPartOf } from './text-slice';

function embeddedUrlOf(element: Element): string | undefined {
  const url = (element as HTMLObjectElement).data ?? (element as HTMLEmbedElement).src;
  return isWebUrl(url) && !/\.(svg|png|jpe?g|gif)\b/i.test(url) ? truncate(url, 300) : undefined;
}

/** The nodes found so far, with inline text run together into lines. */
export class Transcript {
  readonly nodes: SnapshotNode[] = [];
  #line: SnapshotNode | undefined;

  add(node: SnapshotNode): void {
    this.breakLine();
    this.nodes.push(node);
  }

  breakLine(): void {
    const line = this.#line;
    if (!line) return;
    this.#line = undefined;
    const text = spellOut(line.text).trimEnd();
    line.text = line.preformatted ? text : collapseSpaces(text);
    // Indentation alone is no line.
    if (line.text === '') this.nodes.pop();
  }

  addSpace(): void {
    if (this.#line && !this.#line.text.endsWith(' ')) this.#line.text += ' ';
  }

  /** Adds text with its marks to the open line. Its spaces are collapsed, unless it is `preformatted`. */
  write(text: string, { element, floating, box: own }: Scope, box: Box = own, preformatted = false): void {
    if (text === '') return;
    if (!this.#line) {
      this.#line = { kind: 'text', element, text: '', box, depth: 0, floating };
      this.nodes.push(this.#line);
    }
    const line = this.#line;
    if (preformatted) line.preformatted = true;
    line.text += preformatted
      ? text
      : text.replace(/\s+/g, ' ').replace(/^ /, /(^| )$/.test(line.text.slice(-1)) ? '' : ' ');
  }

  addText(source: Text, scope: Scope): void {
    const { data } = source;
    const { style } = scope;
    const blank = !/\S/.test(data);
    const seen = blank ? { text: data, box: scope.box } : seenPartOf(source, scope);
    if (!seen) return;
    const spaced = /[\n\t]|^ | {2}/.test(seen.text) && style.whiteSpaceCollapse !== 'collapse';
    if (blank && !spaced) {
      this.addSpace();
      return;
    }
    const text = blank ? data : typeset(seen.text, scope, source);
    for (const [at, part] of (spaced ? text.split('\n') : [text]).entries()) {
      if (at > 0) this.breakLine();
      this.write(part, scope, seen.box, spaced && keepsSpaces(style));
    }
  }

  addNote(text: string, scope: Scope): void {
    this.add({ ...nodeOf('note', scope), text });
  }

  /** The document or the image map that an element shows. */
  addEmbedded(scope: Scope, tag: string): void {
    const { element, box, floating } = scope;
    if (!/^(object|embed|img)$/.test(tag) || scope.style.visibility !== 'visible') return;
    const source = tag !== 'img' && embeddedUrlOf(element);
    if (source) this.addNote(`Embedded here: ${source}; open that URL to read it.`, scope);
    for (const area of areasOf(element)) {
      const shown = intersection(boundsOf(area, element), box);
      if (areaOf(shown) > 0)
        this.add({ ...nodeOf('control', { element: area, box: shown, floating }), signal: 'declared' });
    }
  }
}
