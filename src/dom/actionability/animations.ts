import { contains, matches, queryAll, rootOf, textContentOf } from '../tree';

const LONGEST_MS = 2000;
const MOVES = /^(transform|translate|scale|top|left|right|bottom|inset|margin|(max|min)?(width|height)|grid|flex)/i;
const REVEALS = /^(opacity|visibility|display|clip|contentVisibility)/;

/** The element that a short, running animation changes in one of the given ways. */
function subjectOf(animation: Animation, ...kinds: RegExp[]): Element | undefined {
  const { effect, playState, timeline } = animation;
  if (!(effect instanceof KeyframeEffect) || effect.pseudoElement || !effect.target) return undefined;
  if (playState !== 'running' || timeline !== document.timeline) return undefined;
  if (Number(effect.getComputedTiming().endTime) > LONGEST_MS) return undefined;
  const properties = effect.getKeyframes().flatMap(Object.keys);
  return properties.some((name) => kinds.some((kind) => kind.test(name))) ? effect.target : undefined;
}

export function animationsIn(roots: Iterable<Document | ShadowRoot>): Animation[] {
  return [...new Set([document, ...roots])].flatMap((root) => root.getAnimations());
}

export function isMoving(element: Element): boolean {
  return animationsIn([rootOf(element)]).some((animation) => {
    const subject = subjectOf(animation, MOVES);
    return subject !== undefined && contains(subject, element);
  });
}

/** Whether the animation brings content in or takes it away, unlike a ripple, a floating label or a pressed button. */
export function changesContent(animation: Animation, actedOn: Element | undefined): boolean {
  const subject = subjectOf(animation, MOVES, REVEALS);
  if (!subject || matches(subject, 'label,legend') || (actedOn && contains(actedOn, subject))) return false;
  return Boolean(textContentOf(subject)?.trim()) || queryAll(subject, 'input,button,slot,iframe,img').length > 0;
}
