import { expect, test } from 'vitest';
import { DIALECT_VERSION, parseStoredDialect } from './dialect-format';

test('a context size is trusted only in the current format, and all else in either', () => {
  const rest = { callMode: 'required', acceptsImages: false };
  const dialect = { ...rest, contextTokens: 2048 };
  expect(parseStoredDialect({ version: 1, dialect })).toEqual(rest);
  expect(parseStoredDialect({ version: DIALECT_VERSION, dialect })).toEqual(dialect);
  expect(parseStoredDialect(undefined)).toEqual({ callMode: 'named', acceptsImages: true });
});
