import { collapseSpaces } from '../../text';
import { nameOf } from '../names';
import { closest, lineageOf, parentOf, queryAll } from '../tree';
import { isRendered } from '../visibility';
import { awaitsScroll } from './legibility';

const NEVER_SHOWN = 'script,style,noscript,template,select,textarea';

/** Where a text is that is not on show, in words that give none of the hidden text away. */
export function hidingPlaceOf(wanted: string): string | undefined {
  const needle = collapseSpaces(wanted).toLowerCase();
  const texts = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
  while (needle && texts.nextNode()) {
    if (
      !collapseSpaces((texts.currentNode as Text).data)
        .toLowerCase()
        .includes(needle)
    )
      continue;
    const holder = parentOf(texts.currentNode);
    if (closest(holder, NEVER_SHOWN)) continue;
    const section = closest(holder, 'details:not([open])');
    const opener = section && queryAll(section, 'summary')[0];
    if (opener && isRendered(opener)) return `It is in the closed section ${JSON.stringify(nameOf(opener))}.`;
    if (lineageOf(holder).some(awaitsScroll)) return 'It may appear on scrolling; use scroll_to_text.';
    if (holder && !isRendered(holder))
      return 'It is in a part that is not shown, such as a closed menu, section or tab.';
  }
  return undefined;
}
