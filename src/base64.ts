import { fromByteArray, toByteArray } from 'base64-js';

export const toBase64 = fromByteArray;

/** Takes the standard or the URL-safe alphabet, with padding. */
export const fromBase64 = toByteArray as (base64: string) => Uint8Array<ArrayBuffer>;
