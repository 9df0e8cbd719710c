import { fold } from '../../text/fold';
import type { Span } from '../../text/words';
import { placesIn, withSlots } from '../template';
import type { Slot, Template } from '../variable';

/** A folder, file name or parameter value of an address, decoded. */
interface AddressPart extends Span {
  text: string;
  label: string;
  /** It stands where addresses usually carry a value. */
  isValue: boolean;
}

function decode(raw: string): string {
  try {
    return decodeURIComponent(raw);
  } catch {
    return raw;
  }
}

/** The host is not one of them: a value must not be able to send a routine to another site. */
export function addressParts(url: string): AddressPart[] {
  const from = /^(?:[a-z]+:\/\/)?[^/?#]*/i.exec(url)?.[0].length ?? 0;
  const parts = [...url.slice(from).matchAll(/([/?&#])(?:([^/?&#=]*)=([^&#]*)|([^/?&#]*))/g)];
  return parts.flatMap(({ index, 0: part, 2: key, 3: value, 4: segment = '' }, at): AddressPart[] => {
    const end = from + index + part.length;
    if (value !== undefined)
      return [
        {
          start: end - value.length,
          end,
          text: decode(value.replaceAll('+', ' ')),
          label: key === 'q' ? 'query' : (key ?? ''),
          isValue: true,
        },
      ];
    const stem = segment.replace(/\.(html?|php|aspx?)$/, '');
    const start = end - segment.length;
    const isLast = !parts[at + 1]?.[4];
    return stem
      ? [{ start, end: start + stem.length, text: decode(stem), label: 'item', isValue: isLast && at > 0 }]
      : [];
  });
}

export function hasFixedHost([start]: Template): boolean {
  return typeof start === 'string' && /^(?:[a-z]+:\/\/)?[^/?#:]+(?::\d+)?[/?#]/i.test(start);
}

export function addressTemplate(url: string, spellings: { slot: Slot; text: string }[]): Template {
  const places = addressParts(url).flatMap(({ start, end, text, isValue }) => {
    for (const { slot, text: value } of spellings) {
      if (value.length < 2 && !isValue) continue;
      const as = (
        [
          ['url', ' '],
          ['slug', '-'],
          ['underscored', '_'],
        ] as const
      ).find(([, joiner]) => fold(value).replaceAll(' ', joiner) === fold(text))?.[0];
      if (as) return [{ start, end, slot: { ...slot, as } }];
    }
    // A value among other words of a parameter, as in "q=lamp+in+stock".
    const raw = url.slice(start, end).replaceAll('%20', '   ').replaceAll('+', ' ');
    return placesIn(raw, isValue ? spellings.filter((spelling) => spelling.text.length > 2) : []).map((place) => ({
      start: start + place.start,
      end: start + place.end,
      slot: { ...place.slot, as: 'url' as const },
    }));
  });
  return withSlots(url, places);
}
