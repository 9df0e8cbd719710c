// The fields that a secret was typed into. The marks belong to the document, so they outlive the worker and the run.
import { MASK } from '../page/snapshot';
import {
  type AlteredSecret,
  holdsWhole,
  isMadeOf,
  isPartOf,
  type SecretShape,
  type SecretText,
  SHORTEST_SHAPE,
  secretNameIn,
  secretPartOf,
} from '../page/typed-secret';
import { foldSeparators } from '../text/fold';
import { drawnLinesOf } from './editing/drawn-lines';
import { editorBoxOf } from './hidden-fields';
import { isEditable, isTextControl } from './roles';
import { secretEditors } from './secret-editors';
import { attributeOf, isConnected, lineageOf, matches, ownChildrenOf, parentOf, queryAll, rootOf } from './tree';
import { isRendered } from './visibility';

declare global {
  interface Window {
    /** In the extension's isolated world only: `standInFor`, for the parent that holds the form of this frame's editor. */
    tabhandStandInFor?: (field: Element) => string | undefined;
  }
}

/** One typing of a secret. */
export interface TypedSecret extends SecretText {
  id: string;
  /** The text without the ordinary words around the secret. */
  secret: string;
  /** What its fields have held, by name and value. */
  shapes: Map<string, SecretShape>;
  isBeingTyped: boolean;
}

interface Mark {
  typed: TypedSecret;
  /** The field's last value that was not empty. */
  held: string;
  path: string;
  /** What draws its text, if it is an editor. */
  drawing?: Element;
  /** Ordinary text that is being typed over it. */
  replacement?: string;
  ended?: boolean;
}

export const TEXT_FIELDS = 'input,textarea,[contenteditable]';
const MOST_SECRETS = 20;

const marks = new Map<Element, Mark>();
const secrets: TypedSecret[] = [];

function takesText(element: Element): boolean {
  return isEditable(element) || matches(element, 'input[type=hidden]');
}

/** Unmasked. */
export function textIn(field: Element): string {
  return isTextControl(field) && !editorBoxOf(field) ? field.value : drawnLinesOf(field);
}

function pathOf(field: Element): string {
  const placeOf = (box: Element): number => {
    const parent = parentOf(box);
    return parent ? [...ownChildrenOf(parent)].indexOf(box) : 0;
  };
  return [...lineageOf(field).map(placeOf)].join();
}

export function startSecret(given: SecretText): TypedSecret {
  const secret = secretPartOf(given.text, given.written);
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const typed = { ...given, id, secret, shapes: new Map(), isBeingTyped: true };
  if (secrets.push(typed) > MOST_SECRETS) secrets.shift();
  window.tabhandStandInFor = standInFor;
  return typed;
}

export function markSecret(field: Element, typed: TypedSecret, held = ''): void {
  const drawing = editorBoxOf(field) ?? (isTextControl(field) ? undefined : field);
  if (drawing) secretEditors.add(drawing);
  marks.set(field, { typed, held, drawing, path: pathOf(field) });
}

/** The mark ends once the field holds nothing but this text. Undefined: the typing is over. */
export function expectOrdinary(field: Element, text: string | undefined): void {
  const mark = markOf(field);
  if (mark) mark.replacement = text;
}

function shapeOf(field: Element, { typed, held }: Mark): SecretShape | undefined {
  const value = secretPartOf(held, typed.written);
  const isAltered = value !== typed.secret && isMadeOf(value, typed.secret);
  return isAltered ? { value, field: attributeOf(field, 'name') || undefined } : undefined;
}

function keepShape(field: Element, mark: Mark): void {
  const shape = shapeOf(field, mark);
  if (shape) mark.typed.shapes.set(JSON.stringify(shape), shape);
}

/** Brings a mark up to date with its field's value. */
function review(field: Element, mark: Mark): void {
  const [value, { typed, held, replacement }] = [textIn(field), mark];
  const isEmpty = value.trim() === '';
  // An undo brings the secret back.
  if (mark.ended) mark.ended = isEmpty || value !== held;
  else if (replacement !== undefined && value !== held && isPartOf(value, replacement)) mark.ended = true;
  else if (isEmpty) mark.ended = !typed.isBeingTyped;
  else mark.held = value;
  // What a field holds between two keys is of no use, unless the page has taken it.
  if (!typed.isBeingTyped || isEmpty) keepShape(field, mark);
  if (mark.drawing) secretEditors[mark.ended ? 'delete' : 'add'](mark.drawing);
}

function isGone(field: Element): boolean {
  return !isConnected(field) || !(isRendered(field) || matches(field, '[type=hidden]'));
}

/** The mark of the field whose place this one has taken, or whose value it has. */
function inheritedBy(field: Element): Mark | undefined {
  const value = textIn(field);
  const gist = foldSeparators(value);
  const [name, id] = [attributeOf(field, 'name'), attributeOf(field, 'id')];
  for (const [old, mark] of marks) {
    if (old === field) continue;
    if (gist.length >= SHORTEST_SHAPE && gist === foldSeparators(mark.held)) return mark;
    if (mark.ended || marks.has(field)) continue;
    const isNamed = (name && name === attributeOf(old, 'name')) || (id && id === attributeOf(old, 'id'));
    const mayBeUnnamed = !name || !attributeOf(old, 'name') || value === mark.held;
    if (isGone(old) && (isNamed || (mayBeUnnamed && pathOf(field) === mark.path))) return mark;
  }
  return undefined;
}

function markOf(field: Element): Mark | undefined {
  if (marks.size === 0 || !takesText(field)) return undefined;
  const own = marks.get(field);
  if (own) review(field, own);
  if (own && !own.ended) return own;
  const inherited = inheritedBy(field);
  if (!inherited) return undefined;
  markSecret(field, inherited.typed, inherited.held);
  const mark = marks.get(field) as Mark;
  review(field, mark);
  return mark.ended ? undefined : mark;
}

export function holdsSecret(field: Element): boolean {
  return markOf(field) !== undefined;
}

/** What is shown for a field that holds a secret: the text with its placeholders while all of it is there, or else a mask. */
export function standInFor(field: Element): string | undefined {
  const mark = markOf(field);
  if (!mark) return undefined;
  const value = textIn(field);
  return value.trim() && (holdsWhole(mark.typed.text, value) ? mark.typed.written : MASK);
}

/** The fields that a secret is in, in the order of the page. */
export function fieldsWith(typed: TypedSecret): Element[] {
  return [...marks]
    .flatMap(([field, mark]) => (mark.typed === typed && !mark.ended && isConnected(field) ? field : []))
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

/** A person's key or paste has replaced all that the field held. */
export function noteOverwritten(field: Element, data: string): void {
  const mark = marks.get(field);
  if (mark && !mark.typed.isBeingTyped && textIn(field) === data) mark.ended = true;
}

/** Looks at every marked field, and for those that have taken the place of one. */
export function reviewMarks(): void {
  const live = [...marks].filter(([, { ended }]) => !ended);
  for (const [field, mark] of live) if (isConnected(field)) review(field, mark);
  if (!live.some(([field]) => isGone(field))) return;
  const roots = new Set([document, ...live.flatMap(([field]) => (isConnected(field) ? rootOf(field) : []))]);
  for (const root of roots) for (const field of queryAll(root, TEXT_FIELDS)) markOf(field);
}

/** What the page has made of the secrets, for the worker to redact wherever else that turns up. */
export function alteredSecrets(): AlteredSecret[] {
  reviewMarks();
  return secrets.flatMap((typed) => {
    const own = [...marks].filter(([, mark]) => mark.typed === typed);
    const now = typed.isBeingTyped ? own.flatMap(([field, mark]) => shapeOf(field, mark) ?? []) : [];
    const joined = fieldsWith(typed)
      .filter((box) => isRendered(box))
      .map(textIn)
      .join('');
    if (own.length > 1 && joined !== typed.secret && isPartOf(joined, typed.secret)) {
      const shape = { value: joined };
      if (typed.isBeingTyped) now.push(shape);
      else typed.shapes.set(JSON.stringify(shape), shape);
    }
    const shapes = [...typed.shapes.values(), ...now];
    return shapes.length > 0 ? [{ id: typed.id, name: secretNameIn(typed.written), shapes }] : [];
  });
}
