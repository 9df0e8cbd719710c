import { localParsers } from '../../src/data/parse-file';
import type { ParseRequest } from '../../src/data/parsing';
import { fail, messageOf, ok } from '../../src/result';

self.onmessage = async ({ data }: MessageEvent<ParseRequest>) => {
  const parsed = data.job === 'text' ? localParsers.text(data.request) : localParsers.tables(data.request);
  self.postMessage(await parsed.then(ok, (error) => fail(messageOf(error))));
};
