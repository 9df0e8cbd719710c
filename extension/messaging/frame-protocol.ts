import type { FrameActing } from '../../src/page/frame-acting';
import type { FrameReading } from '../../src/page/frame-reading';
import type { AlteredSecret } from '../../src/page/typed-secret';
import type { Result } from '../../src/result';

/** Everything that the worker can call in a frame. Arguments and results travel as JSON. */
export type FrameMethods = FrameReading & FrameActing;

/** A method's own failure and a failure to reach its frame come as one `Result`. Only a `Result` may have an `ok` field. */
export type FrameResult<Method extends keyof FrameMethods> = Result<ValueOf<Awaited<ReturnType<FrameMethods[Method]>>>>;

type ValueOf<Returned> = Returned extends { ok: true; value: infer Value } ? Value : Exclude<Returned, { ok: false }>;

export interface FrameRequest {
  runId: string;
  /** The origin that the site rules have passed. A document of any other origin replies only with its URL. */
  admitted: string | undefined;
  /** Whether the run starts in this document if it has not yet. */
  opens: boolean;
  method: keyof FrameMethods;
  /** Wrapped, because JSON turns `undefined` in an array into `null`. */
  args: { value: unknown }[];
}

export type FrameReply =
  /** `altered` comes with every value, so that no worker gets text before it can redact it. */
  | { type: 'value'; value: unknown; altered: AlteredSecret[] }
  | { type: 'error'; message: string }
  | { type: 'unopened' }
  | { type: 'unadmitted'; url: string };
