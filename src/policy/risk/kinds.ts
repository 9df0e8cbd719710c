import { z } from '../../zod';

/** Each kind has a `risk_<kind>` message. `unseen` is an action whose target cannot be known beforehand. */
export const riskKindSchema = z.enum([
  'pay',
  'send',
  'post',
  'delete',
  'credentials',
  'permissions',
  'upload',
  'confirm',
  'unseen',
]);
export type RiskKind = z.infer<typeof riskKindSchema>;
