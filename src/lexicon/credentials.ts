/** Whatever stands before these, as in `apikey` or `csrfmiddlewaretoken`. */
const ENDING = /(key|token|cookies?|signature|credentials?|passphrase|passcode|passwd|sess(ion)?id|assertion|bearer)$/;
const ANYWHERE = /secret|password|authorization|authentication/;
/** Too short to be told inside another word: `author`, `signup`, `bypass`. */
const WORDS = new Set('auth oauth sig hmac jwt pass pwd pin otp totp cvv cvc csrf xsrf nonce session sid'.split(' '));

/** Whether a header, query parameter, form field or JSON key of this name holds a credential. `max_tokens` does not. */
export function isCredentialName(name: string): boolean {
  const words =
    name
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const joined = words.join('');
  return (
    ANYWHERE.test(joined) ||
    ENDING.test(joined.replace(/(?<=key|token)(id|value)$|(?<=apikey)s$/, '')) ||
    words.some((word) => WORDS.has(word))
  );
}
