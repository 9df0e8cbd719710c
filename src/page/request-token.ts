// Sites guard a request that changes something with a token against forgery (CSRF), and leave other requests without.

const TOKEN_NAME = /csrf|xsrf|nonce|token$|sectok|sesskey|form_?(?:key|hash)|^crumb$/i;
/** Tokens for paging, tracking, sharing and reading with a key. */
const OTHER_USE =
  /pag(?:e|ing|ination)|next|prev|continu|cursor|scroll|sync|search|track|click|utm_|captcha|feed|rss|amz|(?:share|access|api|download|^id|^ref|^mid|^xsec)[_-]?token/i;

export function isRequestToken(name: string, value: string): boolean {
  // Some frameworks put the token in the name.
  if (/^[\da-f]{32}$/.test(name)) return value === '1';
  return value !== '' && TOKEN_NAME.test(name) && (/[cx]srf/i.test(name) || !OTHER_USE.test(name));
}

/** A parameter whose value says what the request does, as in `action=delete` or `_method=put`. */
export const COMMAND_PARAMETER = /^(?:[_@]?(?:action|method)|act|do|op|cmd|command|task|mode|a|fn)$/i;
