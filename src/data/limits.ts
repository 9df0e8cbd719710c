export const MOST_ROWS = 100_000;
export const LARGEST_TABLE_BYTES = 50_000_000;
