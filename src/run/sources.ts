// Which site each part of a snapshot or a result comes from.
import { sourcedTextsOf } from '../page/content';
import { urlAfter } from '../page/effects';
import type { Snapshot } from '../page/snapshot';
import { addressText, type Shown, sourceHostOf } from '../policy/exfiltration';
import type { Policy } from '../policy/policy';
import { displayHost, hostOf } from '../url';
import type { EventOf } from './events';

export function shownFrom(url: string, text: string): Shown {
  return { hosts: [sourceHostOf(url)], text };
}

export function shownAddress(url: string): Shown {
  return shownFrom(url, addressText(url));
}

export function shownInSnapshot({ tabs, current, map, unreadable }: Snapshot, { sites, vault }: Policy): Shown[] {
  // A blank pop-up's document knows who wrote it, though its tab does not.
  const author = map?.url ?? current.url;
  const inTabs = [current, ...tabs.filter(({ id }) => id !== current.id)]
    .filter(({ url }) => sites.mayVisit(url))
    .map(({ id, url, title }) => {
      // A page without a title has its address for one.
      const heading = title.replace(displayHost(url), '');
      // A secret is no longer recognised once its address is taken apart.
      return shownFrom(id === current.id ? author : url, `${heading}\n${addressText(vault.redact(url))}`);
    });
  if (!map) return [...inTabs, shownFrom(author, unreadable.message)];
  return [
    ...inTabs,
    ...sourcedTextsOf(map).map(({ url, text }) => shownFrom(url, text)),
    shownFrom(author, [...map.above.landmarks, ...map.below.landmarks].join('\n')),
  ];
}

/**
 * All of a result counts, whatever the action and its outcome, except the driver's own words where it repeats them.
 * Unless it names its sources, it is from any page that the action touched, beginning at `pageUrl`.
 */
export function shownInResult(result: EventOf<'action_finished'>, pageUrl: string): Shown[] {
  const { call, target, outcome, message, effects, sources } = result;
  const name = target ? [shownFrom(target.frameUrl, target.shownName ?? target.name)] : [];
  // A denial holds only the user's words.
  if (outcome === 'denied') return name;
  const own = Object.values(call.params).join('\n');
  if (sources) {
    const parts = sources.map(({ url = '', hosts = [sourceHostOf(url)], text = message, composed }) => ({
      hosts,
      text,
      composed,
    }));
    return [...name, ...parts];
  }
  const landing = urlAfter(effects) ?? '';
  const touched = [target && !hostOf(pageUrl) ? target.frameUrl : pageUrl, target?.frameUrl ?? pageUrl];
  const hosts = [...new Set([...touched, ...(hostOf(landing) ? [landing] : [])].map(sourceHostOf))];
  return [...name, shownAddress(landing), { hosts, text: message, echoes: `${own}\n${landing}`.trim() }];
}
