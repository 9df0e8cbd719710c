import { fromByteArray, toByteArray } from 'base64-js';

export const toBase64 = fromByteArray;

/** Takes the standard or the URL-safe alphabet, with padding. */
export const fromBase64 = toByteArray as (base64: string) => Uint8Array<ArrayBuffer>;

/** A file travels between the extension's parts as base64, in a message that Chrome caps at 64 MiB. */
export const LARGEST_DOWNLOAD_BYTES = 45_000_000;
