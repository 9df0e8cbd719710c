const LOOK_ALIKES =
  'аaвbеeкkмmнhоoрpсcтtуyхxѕsіiјjԁdӏlһhԛqԝwαaβbεeιiκkνvοoρpτtυuχxıiɑaɡgłlᴀaʙbᴄcᴅdᴇeʟlᴍmɴnᴏoᴘpʀrꜱsᴛtᴜuᴠvʏy';
const CAPITAL_LOOK_ALIKES = 'ΝNΜMΥYΗHΖZ';
const LATIN = new Map(
  (`${LOOK_ALIKES}${CAPITAL_LOOK_ALIKES}`.match(/../g) ?? []).map((pair) => [pair.charAt(0), pair.charAt(1)]),
);
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;
const STARTS_UNSPACED = new RegExp(`^[(?:^]*[${UNSPACED}]`, 'u');
const SPACE_IN_UNSPACED = new RegExp(`(?<=[${UNSPACED}]) (?=[${UNSPACED}])`, 'gu');
/** Longer text is prose, whose start says what it is about. */
const LONGEST = 600;

function toLatin(text: string): string {
  return text.replace(/[^ -~]/g, (char) => LATIN.get(char) ?? char);
}

function foldLetters(text: string): string {
  const bare = text.normalize('NFKD').replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, '');
  return toLatin(toLatin(bare).toLowerCase());
}

/** Lower-case words as a person would read them, whatever accents, look-alikes and invisible characters spell them. */
export function fold(text: string): string {
  const spelt = text
    .slice(0, LONGEST)
    .replace(/(?<=[a-z])[I1](?=[a-z])/g, 'l')
    .replace(/(?<=[a-z])0(?=[a-z])/gi, 'o');
  return foldLetters(spelt)
    .replace(/['’]/g, '')
    .replace(/ & /g, ' and ')
    .replace(/[^\p{L}\p{N}\p{Sc}\p{So}]+/gu, ' ')
    .replace(/\b(?:[a-z] ){2,}[a-z]\b/g, (spaced) => spaced.replaceAll(' ', ''))
    .replace(SPACE_IN_UNSPACED, '')
    .trim();
}

/** `fold` for ids, class names and paths: `btnDeleteRow` reads "btn delete row". */
export function foldIdentifier(text: string): string {
  return fold(text.replace(/([a-z])([A-Z])/g, '$1 $2'));
}

/** A pattern for folded text, from comma-separated phrases that may use groups, `?`, `^`, `$` and look-arounds. */
export function phrases(...lists: string[]): RegExp {
  const all = lists.flatMap((list) => list.split(',')).map((phrase) => foldLetters(phrase.trim()));
  const spaced = all.filter((phrase) => !STARTS_UNSPACED.test(phrase)).join('|') || '(?!)';
  const unspaced = all.filter((phrase) => STARTS_UNSPACED.test(phrase)).join('|') || '(?!)';
  const letter = String.raw`[a-z\p{sc=Cyrillic}]`;
  return new RegExp(`(?<!${letter})(?:${spaced})(?!${letter})|${unspaced}`, 'u');
}
