import { type Notice, notice } from '../../src/notice';
import { messageOf } from '../../src/result';
import { StorageFailure } from '../../src/run/log';

/** A control message that cannot be carried out, and the sentence that says why. */
export class Refusal extends Error {
  constructor(readonly notice: Notice) {
    super(notice.code);
  }
}

export function noticeOf(error: unknown): Notice {
  if (error instanceof Refusal) return error.notice;
  const isFull = error instanceof StorageFailure || (error instanceof Error && error.name === 'QuotaExceededError');
  return isFull ? notice('error_storage_full') : notice('error_unexpected', { detail: messageOf(error) });
}
