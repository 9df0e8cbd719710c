export const MOST_ROWS = 20_000;
export const LARGEST_TABLE_BYTES = 20_000_000;
