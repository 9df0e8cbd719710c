// Every list in this folder gives, for each language, phrases separated by a comma and a space or line break.
//
//   delete                 whole words, in any case
//   -search-               a hyphen lets the word go on at that end, so this also matches "searchbox"
//   cancel (my )?order     (a|b) is a choice, and ? makes what is before it optional
//   ^ok$                   ^ and $ tie a phrase to the start and the end of the text
//
// The rest of JavaScript's regular expression syntax works too. To add a language, add its key to the lists.

const SPACED = ['en', 'de', 'fr', 'es', 'pt', 'it', 'ru'] as const;
/** These do not set every word apart with spaces, so their phrases match anywhere in a text. */
const UNSPACED = ['zh', 'ja', 'ko'] as const;

type Language = (typeof SPACED | typeof UNSPACED)[number];
export type Phrases = Partial<Record<Language, string>>;

/** The source of a pattern for any of the phrases, with no regard to word boundaries. */
export function anyPhrase(phrases: Phrases, languages: readonly Language[] = [...SPACED, ...UNSPACED]): string {
  return languages.flatMap((language) => phrases[language]?.split(/,\s+/) ?? []).join('|') || '(?!)';
}

/** The source of a pattern for the phrases as whole words. `letter` is the class of characters that continue a word. */
export function patternOf(phrases: Phrases, letter: string): string {
  const spaced = anyPhrase(phrases, SPACED).replace(/(?<=^|\|)-|-(?=\||$)/g, `${letter}*`);
  return `(?<!${letter})(?:${spaced})(?!${letter})|${anyPhrase(phrases, UNSPACED)}`;
}

/** A pattern for text as it is written. */
export function wordList(phrases: Phrases): RegExp {
  return new RegExp(patternOf(phrases, String.raw`[\w\u0400-\u04ff]`), 'iu');
}
