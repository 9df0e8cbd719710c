import { matches } from '../tree';

const REVEALING = /^(.*?[^\s>+~(]):hover[\s>+~]/;

function triggersIn(rules: CSSRuleList): string[] {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSStyleRule) {
      if (!rule.selectorText.includes(':hover')) return [];
      const { display, visibility, opacity } = rule.style;
      if ((display === '' || display === 'none') && visibility !== 'visible' && opacity !== '1') return [];
      return rule.selectorText.split(',').flatMap((selector) => REVEALING.exec(selector.trim())?.[1] ?? []);
    }
    return rule instanceof CSSGroupingRule ? triggersIn(rule.cssRules) : [];
  });
}

const selectors = new WeakMap<CSSStyleSheet, string[]>();

function triggersOf(sheet: CSSStyleSheet): string[] {
  if (!selectors.has(sheet)) {
    try {
      selectors.set(
        sheet,
        triggersIn(sheet.cssRules).filter((selector) => CSS.supports(`selector(${selector})`)),
      );
    } catch {
      // A sheet from another origin cannot be read.
      selectors.set(sheet, []);
    }
  }
  return selectors.get(sheet) ?? [];
}

/** A test for elements that show a menu or buttons when hovered, by CSS alone, and so need an index to hover. */
export function hoverTriggers(): (element: Element) => boolean {
  const selector = [...document.styleSheets].flatMap(triggersOf).slice(0, 40).join();
  // Headings show their own link, and paragraphs their margin notes: nothing that a task needs.
  return (element) =>
    selector !== '' && matches(element, selector) && !matches(element, 'h1,h2,h3,h4,h5,h6,dt,p,caption');
}
