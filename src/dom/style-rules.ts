// What computed styles cannot tell (`:hover`), or only at a cost for each element (`::before`), is read from the rules.
import { perTask } from './per-task';
import { matches, rootOf } from './tree';

/** The selectors of the elements that show something on hover, get a pointer on hover, or have text generated. */
type Kind = 'reveals' | 'points' | 'generates';

interface Findings extends Record<Kind, string[]> {
  /** Some rules could not be read, as those of another origin. */
  partial: boolean;
}

const MOST_SELECTORS: Record<Kind, number> = { reveals: 40, points: 100, generates: 200 };
const REVEALING = /^(.*?[^\s>+~(]):hover[\s>+~]/;
const GENERATING = /^(.*)::(?:before|after|marker)$/;
/** Most generated content is an empty box, or a glyph of an icon font. */
const WORDLESS_CONTENT = /^(none|normal|"[\s\p{Co}]*"|url\(.*|)$/u;

export function invitesPointer(cursor: string): boolean {
  return cursor === 'pointer' || cursor === 'grab' || cursor === 'move' || cursor.endsWith('-resize');
}

function noteRule(selectorText: string, style: CSSStyleDeclaration, found: Findings): void {
  const selectors = (): string[] => selectorText.split(/,(?![^(]*\))/).map((selector) => selector.trim());
  if (selectorText.includes('::') && !WORDLESS_CONTENT.test(style.content)) {
    const hosts = selectors().flatMap((selector) => GENERATING.exec(selector)?.[1] ?? []);
    found.generates.push(...hosts.map((host) => host.replace(/^$|[\s>+~]$/, '$&*')));
  }
  if (!selectorText.includes(':hover')) return;
  const { display, visibility, opacity, cursor } = style;
  if ((display !== '' && display !== 'none') || visibility === 'visible' || opacity === '1')
    found.reveals.push(...selectors().flatMap((selector) => REVEALING.exec(selector)?.[1] ?? []));
  if (invitesPointer(cursor)) found.points.push(...selectors().map((selector) => selector.replaceAll(':hover', '')));
}

/** `outer` is the selector of the rule that these are nested in. */
function noteRules(holder: { cssRules: CSSRuleList }, found: Findings, outer = ':root'): void {
  try {
    for (const rule of holder.cssRules) {
      if (rule instanceof CSSStyleRule) {
        const selector = rule.selectorText.replaceAll('&', outer.includes(',') ? `:is(${outer})` : outer);
        noteRule(selector, rule.style, found);
        if (rule.cssRules.length > 0) noteRules(rule, found, selector);
      } else if (rule instanceof CSSGroupingRule) noteRules(rule, found, outer);
      else if (rule instanceof CSSImportRule && rule.styleSheet) noteRules(rule.styleSheet, found);
      else if (rule instanceof CSSNestedDeclarations) noteRule(outer, rule.style, found);
    }
  } catch {
    found.partial = true;
  }
}

function ruleCountOf(sheet: CSSStyleSheet): number {
  try {
    return sheet.cssRules.length;
  } catch {
    return 0;
  }
}

const bySheet = new WeakMap<CSSStyleSheet, { count: number; found: Findings }>();

function findingsIn(sheet: CSSStyleSheet): Findings {
  // Scripts add rules to a sheet as they first draw each component.
  const count = ruleCountOf(sheet);
  const known = bySheet.get(sheet);
  if (known?.count === count) return known.found;
  const found: Findings = { reveals: [], points: [], generates: [], partial: false };
  noteRules(sheet, found);
  for (const kind of ['reveals', 'points', 'generates'] as const)
    found[kind] = [...new Set(found[kind])].filter((selector) => CSS.supports(`selector(${selector})`));
  bySheet.set(sheet, { count, found });
  return found;
}

const rulesIn = perTask((root: Document | ShadowRoot) => {
  const all = [...root.styleSheets, ...root.adoptedStyleSheets].map(findingsIn);
  const listed = (kind: Kind): string[] => all.flatMap((found) => found[kind]);
  const joined = (kind: Kind): string => listed(kind).slice(0, MOST_SELECTORS[kind]).join();
  return {
    reveals: joined('reveals'),
    points: joined('points'),
    generates: joined('generates'),
    partial: all.some(({ partial }) => partial) || listed('generates').length > MOST_SELECTORS.generates,
  };
});

function hasRule(element: Element, kind: Kind): boolean {
  const selector = rulesIn(rootOf(element))[kind];
  return selector !== '' && matches(element, selector);
}

/** It shows a menu or buttons when hovered, by CSS alone, and so needs an index to hover. */
export function revealsOnHover(element: Element): boolean {
  // Headings show their own link, and paragraphs their margin notes: nothing that a task needs.
  return hasRule(element, 'reveals') && !matches(element, 'h1,h2,h3,h4,h5,h6,dt,p,caption');
}

export function pointsOnHover(element: Element): boolean {
  return hasRule(element, 'points');
}

/** Whether a rule gives it generated text. Undefined if that may be in the rules that cannot be read. */
export function hasGeneratingRule(element: Element): boolean | undefined {
  return hasRule(element, 'generates') || (rulesIn(rootOf(element)).partial ? undefined : false);
}
