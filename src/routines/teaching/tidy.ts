// Drops and merges the moves that a task does not need: clicks into fields, tabbing, pauses in a word, repeated clicks.
import { type Effects, isWrite, urlAfter } from '../../page/effects';
import type { Move } from './demonstration';
import { continues } from './text-change';

const SCROLLS = /^(Space|Arrow.+|Page.+|(Control\+)?(Home|End))$/;
const TABS = /^(Shift\+)?Tab$/;

/** Whether it did more than change what the page shows. */
function reachesBeyondPage(effects: Effects): boolean {
  return Boolean(urlAfter(effects) ?? effects.dialog ?? effects.download ?? effects.requests?.some(isWrite));
}

export function mergeEffects(first: Effects, second: Effects): Effects {
  const both = <Item>(a: Item[] | undefined, b: Item[] | undefined): Item[] | undefined =>
    a && b ? [...a, ...b] : (a ?? b);
  return {
    ...first,
    ...Object.fromEntries(Object.entries(second).filter(([, value]) => value !== undefined)),
    changed: first.changed || second.changed,
    restructured: first.restructured || second.restructured,
    requests: both(first.requests, second.requests),
    toasts: both(first.toasts, second.toasts),
  };
}

function isSameTarget(a: Move, b: Move | undefined): b is Move {
  return a.target !== undefined && a.target.index === b?.target?.index;
}

/** Some shortcuts are two letters, of which only the second does anything. */
function startsSequence(keys: string, next: Move | undefined): boolean {
  const hasEffect = next !== undefined && (next.mutated === true || reachesBeyondPage(next.effects));
  return hasEffect && next.what?.kind === 'keys' && keys.length === 1 && next.what.keys.length === 1;
}

/** A key that nothing took, perhaps of a password for a field that did not have the focus. */
function isUntaken(keys: string, { target, mutated, effects }: Move): boolean {
  if (target?.editable || mutated || effects.slight === 'canvas' || target?.tag === 'canvas') return false;
  return [...keys].length === 1 || /^(body|html)$/.test(target?.tag ?? '');
}

/** `later` are the moves after it that count. */
function isNeedless(move: Move, later: Move[]): boolean {
  const { what, target, effects, mutated } = move;
  const [next] = later;
  if (!what) return true;
  if (what.kind === 'type') {
    const { before, after, secret } = what;
    // Half a password is no secret to keep.
    const goesOn = (other: Move): boolean =>
      isSameTarget(move, other) && other.what?.kind === 'type' && other.what.before.text === after.text;
    const untilSent = later.findIndex((other) => reachesBeyondPage(other.effects));
    if (secret && later.slice(0, untilSent < 0 ? undefined : untilSent).some(goesOn)) return true;
    return before.text === after.text && before.markdown === after.markdown && !what.replaced;
  }
  if (reachesBeyondPage(effects)) return false;
  const isFilledIn = isSameTarget(move, next) && /^(type|select|upload|highlight)$/.test(next.what?.kind ?? '');
  switch (what.kind) {
    case 'stray':
      return !(mutated && effects.changed) && next?.what?.kind !== 'upload';
    case 'drag':
      return !mutated;
    case 'click':
      if (target?.tag === 'select' || (isFilledIn && (target?.editable || next.what?.kind === 'upload'))) return true;
      // The browser's own menu, or a caret that was placed for nothing.
      return !mutated && (what.button === 'right' || (target?.editable === true && next?.what?.kind !== 'keys'));
    case 'keys':
      if (next?.what?.kind === 'keys' && TABS.test(what.keys)) return false;
      if (TABS.test(what.keys)) return next !== undefined && !effects.fields && effects.value === undefined;
      if (target?.tag === 'select') return true;
      if (isUntaken(what.keys, move)) return !startsSequence(what.keys, next);
      return SCROLLS.test(what.keys) && (isFilledIn || (!mutated && !target?.editable));
    case 'highlight':
      return !next?.mutated && !next?.effects.fields;
    default:
      return false;
  }
}

/** The one move that two in a row come to, if they do. */
function joined(first: Move, second: Move): Move | undefined {
  const [a, b] = [first.what, second.what];
  const both = (what: Move['what'], effects = mergeEffects(first.effects, second.effects)): Move => ({
    ...first,
    what,
    effects,
    askedForFile: undefined,
  });
  if (a?.kind === 'click' && b?.kind === 'upload' && b.hidden) return both(b);
  if (a?.kind === 'gap' && b?.kind === 'gap' && JSON.stringify(a) === JSON.stringify(b)) return first;
  if (a?.kind === 'unrecordable' && b?.kind === 'unrecordable' && a.what === b.what) return first;
  if (!isSameTarget(first, second) || urlAfter(first.effects)) return undefined;
  if (a?.kind === 'click' && b?.kind === 'click' && b.count === a.count + 1 && b.count <= 3 && !first.effects.dialog)
    return both({ ...a, count: b.count });
  // A click into a field that has sent something, as leaving the one before may. Typing there does the same.
  if (a?.kind === 'click' && b?.kind === 'type' && first.target?.editable && !first.effects.dialog) return both(b);
  if (a?.kind === 'select' && b?.kind === 'select') return both({ ...b, keeps: a.keeps && b.keeps });
  if (a?.kind === 'type' && b?.kind === 'type' && continues(a, b))
    return both({ ...b, before: a.before, replaced: a.replaced || b.replaced || a.after.text === '' });
  return undefined;
}

/** The moves that count. The pages that were read around the others go to the next one, or else to `pages`. */
export function tidy(all: Move[]): { moves: Move[]; pages: Move['pages'] } {
  const needed: Move[] = [];
  for (const move of all.toReversed()) if (!isNeedless(move, needed)) needed.unshift(move);
  const counts = new Set(needed);
  const moves: Move[] = [];
  let pages: Move['pages'] = [];
  for (const move of all) {
    pages.push(...move.pages);
    if (!counts.has(move)) continue;
    const last = moves.at(-1);
    const one = last && joined(last, move);
    if (one) moves[moves.length - 1] = one;
    else {
      // A quick click on another control is a first click there.
      const what = move.what?.kind === 'click' ? { ...move.what, count: 1 } : move.what;
      moves.push({ ...move, what, pages });
    }
    pages = [];
  }
  return { moves, pages };
}
