// The risk rules need a stronger folding than `fold`, because a page may disguise a label on purpose.

/** Pairs of a Cyrillic, Greek or small-capital letter and the Latin letter that it looks like. */
const LOOK_ALIKES =
  'аaвbеeкkмmнhоoрpсcтtуyхxѕsіiјjԁdӏlһhԛqԝwαaβbεeιiκkνvοoρpτtυuχxıiɑaɡgłlᴀaʙbᴄcᴅdᴇeʟlᴍmɴnᴏoᴘpʀrꜱsᴛtᴜuᴠvʏy';
const CAPITAL_LOOK_ALIKES = 'ΝNΜMΥYΗHΖZ';
const LATIN = new Map(
  (`${LOOK_ALIKES}${CAPITAL_LOOK_ALIKES}`.match(/../g) ?? []).map((pair) => [pair.charAt(0), pair.charAt(1)]),
);
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;
const SPACE_IN_UNSPACED = new RegExp(`(?<=[${UNSPACED}]) (?=[${UNSPACED}])`, 'gu');
/** Longer text is prose, and its start says what it is about. */
const MAX_LENGTH = 600;

function toLatin(text: string): string {
  return text.replace(/[^ -~]/g, (char) => LATIN.get(char) ?? char);
}

/** Lower case, without accents, look-alike letters or invisible characters. Punctuation stays. */
export function foldLookAlikes(text: string): string {
  const bare = text.normalize('NFKD').replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, '');
  return toLatin(toLatin(bare).toLowerCase());
}

/** The words that a person reads in a label, in lower case: "De1ete!" and "D E L E T E" both give "delete". */
export function foldLabel(text: string): string {
  const spelt = text
    .slice(0, MAX_LENGTH)
    .replace(/(?<=[a-z])[I1](?=[a-z])/g, 'l')
    .replace(/(?<=[a-z])0(?=[a-z])/gi, 'o');
  return foldLookAlikes(spelt)
    .replace(/['’]/g, '')
    .replace(/ & /g, ' and ')
    .replace(/[^\p{L}\p{N}\p{Sc}\p{So}]+/gu, ' ')
    .replace(/\b(?:[a-z] ){2,}[a-z]\b/g, (spaced) => spaced.replaceAll(' ', ''))
    .replace(SPACE_IN_UNSPACED, '')
    .trim();
}

/** `foldLabel` for ids, class names and paths: `btnDeleteRow` gives "btn delete row". */
export function foldIdentifier(text: string): string {
  return foldLabel(text.replace(/([a-z])([A-Z])/g, '$1 $2'));
}
