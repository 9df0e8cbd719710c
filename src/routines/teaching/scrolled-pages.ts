import type { PageContent } from '../../page/content';
import type { SeenPage } from './demonstration';

function joined<Item>(
  earlier: Item[] = [],
  later: Item[] = [],
  keyOf: (item: Item) => unknown = (item) => item,
): Item[] {
  const known = new Set(later.map((item) => JSON.stringify(keyOf(item))));
  return [...earlier.filter((item) => !known.has(JSON.stringify(keyOf(item)))), ...later];
}

function joinedContent(earlier: PageContent, later: PageContent): PageContent {
  return {
    texts: joined(earlier.texts, later.texts),
    controls: joined(earlier.controls, later.controls, ({ tag, name }) => [tag, name]),
    rows: joined(earlier.rows, later.rows),
    messages: joined(earlier.messages, later.messages),
  };
}

/** The page before a step, with what the person scrolled past on the way: a value may have been read there. */
export function withScrolledPast(pages: SeenPage[]): SeenPage | undefined {
  const last = pages.at(-1);
  if (!last) return undefined;
  const passed = pages
    .slice(0, -1)
    .filter(({ id, url, scrolledPast }) => scrolledPast && id === last.id && url === last.url);
  return {
    ...last,
    content: passed
      .map(({ content }) => content)
      .reduceRight((later, earlier) => joinedContent(earlier, later), last.content),
  };
}
