import type { Box } from '../../page/snapshot';
import { gutterOf, lineListOf } from '../editing/drawn-lines';
import { isFrame } from '../frame-links';
import { areaOf, encloses, viewportBox } from '../geometry';
import { boxAround, fieldBehind } from '../hidden-fields';
import { isOwnNode } from '../highlights';
import { spellStates } from '../reader/aria-states';
import { daysIn } from '../reader/distinctions';
import { drawnTextOf, NOTHING_DRAWN } from '../reader/drawn-text';
import { itemNumberOf } from '../reader/generated-text';
import { statesOfBox } from '../reader/states-of-box';
import { hasCellRole, isTableRow } from '../reader/tables';
import { DIALOGS, isEditable } from '../roles';
import { ROW_HEIGHT_LIMIT } from '../rows';
import { pointsOnHover, revealsOnHover } from '../style-rules';
import { attributeOf, DEEPEST, matches, rectOf, scrollHeightOf, shadowRootOf, tagOf } from '../tree';
import { isRendered } from '../visibility';
import { joinAbreast, joinRow } from './cells';
import { SLACK, visibleChildren } from './long-lists';
import { hangRow, nest } from './nesting';
import { indent, type Layer, nodeOf, type SnapshotNode } from './nodes';
import type { Trails } from './out-of-flow';
import { withStates } from './remarks';
import { type Clips, enter, goesOnSideways, isSeen, type Scope, TOO_DEEP } from './scope';
import { delegatesToItems, faceOf, signalOf } from './signals';
import { shownChildrenOf } from './text-slice';
import { Transcript } from './transcript';

export interface WalkOptions {
  clips: Clips;
  /** Absent when the whole page is read. */
  trails?: Trails;
  /** Called for each element in view but links. */
  listens(element: Element): boolean;
  onShadowRoot(root: ShadowRoot): void;
}

const UNREAD = new Set('head script style noscript template datalist defs symbol title desc area colgroup'.split(' '));
const LEAF_TAGS = new Set('input select textarea video audio canvas img progress meter'.split(' '));
const NODES_IN_VIEW = 3000;

function liesOutside(element: Element, { top, bottom, height }: DOMRect, clip: Box): boolean {
  if (height === 0) return false;
  if (bottom >= clip.top) return top > clip.bottom + SLACK;
  // An inline box does not report how far its content reaches.
  const extent = scrollHeightOf(element);
  return extent > 0 && top + extent < clip.top;
}

/** Boxes that stand side by side, as cells do. */
function isAbreast({ display, rect, style, inTableRow }: Scope): boolean {
  return !inTableRow && display === 'flex' && rect.height < 70 && style.flexDirection === 'row';
}

/** Reads what is drawn within the clips, in reading order, without entering boxes that lie outside them. */
export class Walk {
  readonly #out = new Transcript();
  readonly nodes = this.#out.nodes;
  readonly layers: Layer[] = [];
  /** The lines and line numbers of the last editor, which its states give. */
  #editorParts: (Element | undefined)[] = [];

  constructor(private readonly options: WalkOptions) {
    this.#visit(document.documentElement, undefined);
  }

  #visit(element: Element, parent: Scope | undefined): void {
    const { trails, clips } = this.options;
    const tag = tagOf(element);
    if (tag === 'br') this.#out.breakLine();
    if (tag === 'br' || UNREAD.has(tag) || isOwnNode(element) || this.#editorParts.includes(element)) return;
    if (parent && parent.depth >= DEEPEST) {
      this.#out.addNote(TOO_DEEP, parent);
      return;
    }
    const rect = rectOf(element);
    const onTrail = !trails || !parent || trails.get(parent.element)?.has(element) === true;
    const full = this.nodes.length > NODES_IN_VIEW * (parent?.floating ? 2 : 1);
    if (!onTrail && (full || liesOutside(element, rect, parent.flow))) {
      this.#out.breakLine();
      return;
    }
    const drawn = parent && boxAround(element, tag, rect, parent);
    if (drawn) {
      this.#out.add({ ...nodeOf('control', drawn), element, surface: drawn.element, signal: 'declared' });
      this.#editorParts = [lineListOf(element), gutterOf(element)];
      return;
    }
    const scope = enter(element, rect, parent, clips);
    if (!scope) return;
    const { display, inView } = scope;
    if (inView) this.#noteLayer(scope, onTrail);
    // An empty box can be clicked through the children that stick out of it.
    const node = (inView || areaOf(rect) === 0) && !scope.inert ? this.#controlOf(scope, tag) : undefined;
    const isRow = isTableRow(element, display) && rect.height < ROW_HEIGHT_LIMIT;
    const isTablePart = isRow || (scope.inTableRow === true && hasCellRole(element));
    scope.inTableRow ||= isRow && element.childElementCount > 1;
    const apart = node !== undefined || tag === 'text' || !/^(inline|contents|ruby)/.test(display) || isTablePart;
    this.#separate(apart, display);

    const from = this.nodes.length;
    if (tag === 'iframe' || tag === 'frame') {
      if (inView && isFrame(element) && isRendered(element)) this.#out.add(nodeOf('frame', scope));
      return;
    }
    const seen = isSeen(scope);
    const { before, after } = seen ? drawnTextOf(scope, tag) : NOTHING_DRAWN;
    const number = inView && !node ? itemNumberOf(scope) : '';
    this.#out.write(number ? `${number} ${before}` : before, scope);
    if (inView) this.#out.addEmbedded(scope, tag);
    if (!LEAF_TAGS.has(tag) && !(node && isEditable(element))) this.#visitChildren(scope);
    this.#out.write(after, scope);
    if (inView && scope.clipsContent && !clips.whole && goesOnSideways(element, scope.style))
      this.#out.addNote('More lies far to the side here; scroll sideways, or use scroll_to_text.', scope);
    this.#separate(apart, display);

    const found = this.nodes.length > from;
    if (node ? found || inView : scope.scrollable || (found && display !== 'inline'))
      this.#arrange(scope, from, node, isRow);
    if (seen && (found || node || isTablePart || !apart)) this.#addStates(scope, from, apart);
    if (found && (node || display !== 'inline') && rect.height <= ROW_HEIGHT_LIMIT) hangRow(element, this.nodes, from);
  }

  #addStates(scope: Scope, from: number, apart: boolean): void {
    const states = statesOfBox(scope);
    if (!states || scope.style.visibility !== 'visible') return;
    if (apart || this.nodes.slice(from).some(({ kind }) => kind === 'control')) {
      this.#out.breakLine();
      for (const node of withStates(scope, this.nodes.splice(from), states)) this.nodes.push(node);
    } else if (scope.legible) this.#out.write(` (${spellStates(states)}) `, scope);
  }

  #separate(apart: boolean, display: string): void {
    if (apart) this.#out.breakLine();
    else if (display !== 'inline' && display !== 'contents') this.#out.addSpace();
  }

  #noteLayer({ element, position, style, box, topLayer }: Scope, onTrail: boolean): void {
    const moved = (): boolean => onTrail && style.transform !== 'none';
    if (position === 'static' ? moved() : position !== 'relative' || style.zIndex !== 'auto' || moved()) {
      this.layers.push({ element, box: topLayer && matches(element, ':modal') ? viewportBox() : box });
    }
  }

  #controlOf(scope: Scope, tag: string): SnapshotNode | undefined {
    const { element, parent } = scope;
    const input = element instanceof HTMLLabelElement ? element.control : null;
    if (input && faceOf(input) === element)
      return { ...nodeOf('control', scope), element: input, surface: element, signal: 'declared' };
    if (tag === 'input' && faceOf(element)) return undefined;
    scope.pointer ||= pointsOnHover(element);
    const signal = signalOf(element, tag, {
      pointer: scope.pointer && !parent?.pointer,
      listens: (tag !== 'a' || attributeOf(element, 'href') === null) && this.options.listens(element),
      suspected:
        parent?.delegates ||
        (tag.includes('-') && fieldBehind(element) !== undefined) ||
        // A picker listens for all its days, and the rule for their cursor may be in a sheet that cannot be read.
        (tag === 'td' && parent?.heard && daysIn(parent.element).includes(element)) ||
        revealsOnHover(element),
    });
    if (!signal || !isRendered(element)) return undefined;
    scope.heard ||= signal === 'listener';
    scope.delegates = signal !== 'declared' && (signal !== 'hint' || tag === 'tbody') && delegatesToItems(element, tag);
    return { ...nodeOf('control', scope), signal };
  }

  #visitChildren(scope: Scope): void {
    const { element, style, flow } = scope;
    const { trails, onShadowRoot } = this.options;
    const root = shadowRootOf(element);
    if (root) onShadowRoot(root);
    let children: ArrayLike<Node> = shownChildrenOf(element, root);
    if (trails && (scope.clipsContent || !encloses(flow, scope.rect))) {
      scope.columns ||= scope.rect.height > 300 && style.columns !== 'auto' && style.columns !== 'auto auto';
      if (!scope.columns) children = visibleChildren(children, flow, trails.get(element));
    }
    for (let at = 0, { length } = children; at < length; at++) {
      const child = children[at];
      if (child instanceof Text) this.#out.addText(child, scope);
      else if (child instanceof Element) this.#visit(child, scope);
    }
  }

  /** Arranges the nodes from `from` on, which were found inside the element. */
  #arrange(scope: Scope, from: number, control: SnapshotNode | undefined, isRow: boolean): void {
    const { element, scrollable } = scope;
    const abreast = !isRow && this.nodes.length - from > 1 && isAbreast(scope);
    const dialog = scope.rect.height > 40 && matches(element, DIALOGS);
    if (control || isRow || abreast || scrollable || dialog) {
      this.#out.breakLine();
      let inner = this.nodes.splice(from);
      if (isRow) inner = joinRow(scope, inner);
      else if (abreast) inner = joinAbreast(inner);
      if (scrollable && control?.signal !== 'declared') inner = [nodeOf('region', scope), ...indent(inner)];
      else if (control) {
        if (areaOf(control.box) === 0 && inner[0])
          Object.assign(control, { box: inner[0].box, surface: inner[0].element });
        inner = nest(control, inner, scope.pointer);
      }
      if (dialog) inner = [nodeOf('dialog', scope), ...indent(inner)];
      for (const node of inner) this.nodes.push(node);
    }
  }
}
