import { isCredentialName } from '../lexicon/credentials';
import type { BaseUrl } from './base-url';
import { credentialsIn, withoutCredentials } from './credentials';
import type { Endpoint } from './endpoint';
import type { Exchange } from './exchange';
import { mapValues } from './json';

const MARK = '[redacted]';
/** A shorter value, such as the key "x" that local servers take, would match all over a page's text. */
const DISTINCT_LENGTH = 8;
const PUBLIC_REQUEST_HEADERS = new Set(['accept', 'content-type']);
const PUBLIC_QUERY = new Set(['api-version']);

/** Takes an endpoint's credentials out of what is shown and stored. */
export class Redactor {
  readonly #distinct: string[];
  readonly #key: string;
  /** Each extra body field that holds a credential, as it is sent and as it is shown. This finds short ones too. */
  readonly #fields: [sent: string, shown: string][];

  constructor(endpoint: Endpoint, url: BaseUrl) {
    this.#key = endpoint.apiKey.trim();
    this.#fields = Object.entries(endpoint.extraBody)
      .map(([name, value]) => ({ [name]: value }))
      .filter((field) => credentialsIn(field).length > 0)
      .map((field) => [
        JSON.stringify(field).slice(1, -1),
        JSON.stringify(withoutCredentials(field, MARK)).slice(1, -1),
      ]);
    const values = [
      this.#key,
      ...Object.values(endpoint.extraHeaders),
      ...Object.entries(url.query).flatMap(([name, value]) => (PUBLIC_QUERY.has(name) ? [] : value)),
      ...credentialsIn(endpoint.extraBody),
      ...(url.login ? [url.login, btoa(url.login)] : []),
    ];
    this.#distinct = values
      .map((value) => value.trim().replace(/^(bearer|basic)\s+/i, ''))
      .filter((value) => value.length >= DISTINCT_LENGTH)
      .flatMap(spellings)
      .sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    return this.#distinct.reduce((rest, value) => rest.replaceAll(value, MARK), text);
  }

  /** An error may quote the key, so here a short key is removed too, where it is a whole word. */
  error(text: string): string {
    return this.text(text).replace(/[\w-]+/g, (word) => (word === this.#key ? MARK : word));
  }

  exchange({ request, response, failure, ...rest }: Exchange): Exchange {
    const url = new URL(request.url);
    for (const name of [...url.searchParams.keys()])
      if (!PUBLIC_QUERY.has(name)) url.searchParams.set(name, 'redacted');
    return {
      ...rest,
      request: {
        method: request.method,
        url: this.text(url.href),
        headers: mapValues(request.headers, (value, name) => (PUBLIC_REQUEST_HEADERS.has(name) ? value : MARK)),
        body: this.text(this.#fields.reduce((body, [sent, shown]) => body.replaceAll(sent, () => shown), request.body)),
      },
      ...(response && {
        response: {
          status: response.status,
          headers: mapValues(response.headers, (value, name) => (isCredentialName(name) ? MARK : this.text(value))),
          body: response.status === 200 ? this.text(response.body) : this.error(response.body),
        },
      }),
      ...(failure && { failure: this.error(failure) }),
    };
  }
}

function spellings(value: string): string[] {
  const inJson = JSON.stringify(value).slice(1, -1);
  return [...new Set([value, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(value.toWellFormed())])];
}
