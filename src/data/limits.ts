export const MOST_ROWS = 100_000;
export const LARGEST_TABLE_BYTES = 50_000_000;
/** A file travels between the extension's parts as base64, in a message that Chrome caps at 64 MiB. */
export const LARGEST_DOWNLOAD_BYTES = 45_000_000;
