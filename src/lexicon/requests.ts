// Words in requests. Programs name things in English, whatever language their screens are in.
import { wordList } from './word-list';

/** The name of a parameter or header that overrides the method. */
export const METHOD_OVERRIDE = /^(_method|x-(http-)?method(-override)?)$/i;

/** The name of a parameter that says what a request is for, where many share an address. */
export const OPERATION_PARAMETER = /^_?(action|act|do|op|operation|cmd|command|method|fn|intent)$/i;

/** The name of a parameter or header by which a site guards its writes against other sites. */
export const CSRF_NAME =
  /[cx]srf|nonce($|[-_])|authenticity|verification.?token|^_token$|sess?key|sectok|edit.?token|form.?(token|key)/i;

/** The name of a value that differs each time the same request is made. */
export const VOLATILE_NAME = wordList({
  en: '^(t|ts|time|timestamp|seq|sequence|attempts?|retry|retries|rand|random)$, (request|req|trace|correlation|mutation) ?id, idempotency',
});

/** The name of a parameter that says which records a request is about. */
export const RECORD_NAME = wordList({ en: 'u?ids?( \\d+)?$' });

/** The name of a parameter that only a listing, a lookup or usage data has. */
export const READING_NAME = wordList({
  en: '^(q|query|search|term|filters?|sort|limit|offset|cursor|paged?|per page|fields|events?), (session|client|visitor|device) id',
});

/** The name of a parameter that holds search words. Not `query`, which may be SQL. */
export const SEARCH_NAME = wordList({ en: '^(q|search|term|keywords?)' });

/** The same for one that says which part of a list is wanted, and in which order. */
export const PAGING_NAME = wordList({
  en: '^(paged?|per page|limit|offset|cursor|start|length|skip|take|draw|sort|order by|columns \\d|order \\d)',
});

/** An operation that changes data. */
export const WRITING = wordList({
  en: 'create, update, edit, save, add, move, rename, merge, revert, rollback, restore, attach, detach, (un)?assign',
});

/** An operation that only reads, or that a page carries out by itself. */
export const INCIDENTAL = wordList({
  en: `get, list, load, fetch, read, query, search, find, filter, suggest(ions?)?, autocomplete, lookup, preview, render, markup, markdown,
    view, show, details?, info, count,
    validate, check, quote, estimate, calculate, poll, heartbeat, ping, keep ?alive, refresh, presence, typing, lock,
    drafts?, auto ?saves?, checkpoints?, prefs?, preferences, track(ing)?, log`,
});

/** In the name of a parameter that only keeps how the user has arranged the screen. */
export const PREFERENCE_NAME = wordList({ en: 'prefs, preferences' });

/** In the address of a write that may give or take access. */
export const MEMBERSHIP = wordList({ en: 'members, memberships?, access' });

/** In an address that takes usage data. */
export const ANALYTICS = wordList({ en: 'analytics, telemetry, beacon, rum, metrics, collect, pageviews?' });
