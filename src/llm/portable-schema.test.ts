import { expect, test } from 'vitest';
import { z } from '../zod';
import { toPortableSchema } from './portable-schema';

test('a schema keeps only what every endpoint accepts', () => {
  const schema = z.object({
    kind: z.literal('row'),
    count: z.literal([1, 2]).default(1).describe('1 or 2'),
    note: z.string().max(9).nullish(),
    size: z.union([z.int(), z.enum(['small'])]),
    items: z.array(z.object({})).min(1),
  });
  expect(toPortableSchema(schema)).toEqual({
    type: 'object',
    properties: {
      kind: { type: 'string', enum: ['row'] },
      count: { type: 'number', description: '1 or 2' },
      note: { type: 'string' },
      size: { anyOf: [{ type: 'integer' }, { type: 'string', enum: ['small'] }] },
      items: { type: 'array', items: { type: 'object', properties: { _: { type: 'string' } } } },
    },
    required: ['kind', 'size', 'items'],
  });
});
