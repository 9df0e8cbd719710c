import { z } from '../../zod';

/**
 * Each kind has a `risk_<kind>` message. `write` is a change whose kind nothing names,
 * and `unseen` an action whose target cannot be known beforehand.
 */
export const riskKindSchema = z.enum([
  'write',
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
