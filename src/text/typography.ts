// How text is set can change what it says: "$19" with a raised "99" is not "$1999". A reader marks each piece of text as
// it meets it, with control characters that a page has no use for, and spells the marks out once it has a whole line.

const MARKS = {
  struck: ['\u0010', '\u0011'],
  raised: ['\u0012', '\u0013'],
  lowered: ['\u0014', '\u0015'],
} as const;

export type Setting = keyof typeof MARKS;

/** Becomes a space between two digits, and nothing anywhere else. */
export const APART = '\u0016';

const ANY_MARK = new RegExp(`[${MARKS.struck[0]}-${APART}]`, 'g');

export function withoutMarks(text: string): string {
  return text.replace(ANY_MARK, '');
}

/** Marks each line of the text, without the spaces around it. */
export function mark(text: string, setting: Setting): string {
  const [start, end] = MARKS[setting];
  return text.replace(/\S(?:.*\S)?/g, `${start}$&${end}`);
}

/** `spell` gets each run of marked pieces, with a little of the text on each side. */
function spellRuns(
  text: string,
  setting: Setting,
  spell: (run: string, before: string, after: string) => string,
): string {
  const [start, end] = MARKS[setting];
  return text
    .replace(new RegExp(`${end}([ ${APART}]*)${start}`, 'g'), '$1')
    .replace(new RegExp(`${start}([^${end}]*)${end}`, 'g'), (all, run: string, at: number, whole: string) => {
      const [before, after] = [whole.slice(Math.max(0, at - 8), at), whole.slice(at + all.length, at + all.length + 8)];
      return spell(run, withoutMarks(before), withoutMarks(after));
    });
}

function isAlone(before: string, after: string): boolean {
  return /(^|[\n|]) *$/.test(before) && /^ *($|[\n|])/.test(after);
}

function spellShifted(sign: '^' | '_'): (run: string, before: string) => string {
  return (run, before) => {
    // Not the "st" of "1st", the ".99" of "19.99" or the "2" of "1/2".
    const isIndex = /^[-+−(]?\d/.test(withoutMarks(run)) || (/^[a-z]$/i.test(run) && /\d$/.test(before));
    // A badge beside a word is no index.
    const touches = /([^\s/⁄|]|\d )$/.test(before);
    return isIndex ? `${touches ? sign : ''}${run}${APART}` : run;
  };
}

function spellStruck(run: string, before: string, after: string): string {
  const isPhrase = /\p{L}/u.test(run) && /\s|\p{Lo}/u.test(run) && !isAlone(before, after);
  return `${isPhrase ? `~~${run}~~` : run} (struck out)${/^[^\s.,;:)\]*]/.test(after) ? ' ' : ''}`;
}

/** Plain text for marked text: `10^4`, `H_2O`, `€50 (struck out)`. */
export function spellOut(marked: string): string {
  if (marked.search(ANY_MARK) < 0) return marked;
  const raised = spellRuns(marked, 'raised', spellShifted('^'));
  const spelt = spellRuns(spellRuns(raised, 'lowered', spellShifted('_')), 'struck', spellStruck);
  return withoutMarks(spelt.replace(new RegExp(`(?<=\\d\\**)${APART}+(?=\\**\\d)`, 'g'), ' '));
}

/** Keeps indentation and runs of spaces from a converter that collapses white space, until `restoreSpaces`. */
export function protectSpaces(line: string): string {
  return line.replace(/^[ \t]+|[ \t]{2,}/g, (run) => run.replaceAll(' ', '\u0017').replaceAll('\t', '\u0018'));
}

export function restoreSpaces(text: string): string {
  return text.replaceAll('\u0017', ' ').replaceAll('\u0018', '\t');
}
