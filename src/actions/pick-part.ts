import { failure, ok, type Result } from '../result';

/** One part of a long text, counted from 1. `unread` tells the model how to go on, and is empty after the last part. */
export function pickPart(parts: string[], part: number, of: 'file' | 'page'): Result<{ text: string; unread: string }> {
  const text = parts[part - 1];
  if (text === undefined) return failure('invalid', `The ${of} has only ${parts.length} part(s).`);
  return ok({ text, unread: part < parts.length ? `\nThe rest is NOT read yet: to go on, use part=${part + 1}.` : '' });
}
