import { expect, it } from 'vitest';
import { isCredentialName } from './credentials';

it.each(
  'cookie Set-Cookie signature X-Amz-Signature sig apiKey api_keys x-api-key access_token csrfmiddlewaretoken client_secret user[password] Proxy-Authorization auth PHPSESSID session_id AWSAccessKeyId credentials _csrf'.split(
    ' ',
  ),
)('%s is a credential', (name) => expect(isCredentialName(name)).toBe(true));

it.each(
  'max_tokens maxOutputTokens stop_token_ids skip_special_tokens keywords author signup design api-version temperature user'.split(
    ' ',
  ),
)('%s is none', (name) => expect(isCredentialName(name)).toBe(false));
