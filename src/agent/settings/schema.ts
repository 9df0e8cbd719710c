import { endpointSchema } from '../../llm/endpoint';
import { APPROVAL_MODES } from '../../policy/policy';
import { requestKindSchema } from '../../policy/requests/stopped-request';
import { secretSchema } from '../../policy/secrets';
import { z } from '../../zod';
import { mcpSettingsSchema } from './mcp';

const count = z.number().int().min(1);

/** The endpoint's keys stand at the top level and describe the one in use. */
export const settingsSchema = z.strictObject({
  ...endpointSchema.shape,
  savedEndpoints: z.array(endpointSchema.extend({ name: z.string().min(1) })).default([]),
  maxSteps: count.default(100),
  maxActionsPerStep: count.default(10),
  maxFailures: count.default(3),
  /** Tokens that a run may spend before it asks; 0 for no cap. */
  tokenCap: z.number().int().min(0).default(2_000_000),
  vision: z.enum(['off', 'auto', 'always']).default('auto'),
  highlights: z.boolean().default(true),
  /** The search page's address, with `%s` for the query. */
  searchUrl: z
    .string()
    .regex(/^https?:\/\/.*%s/, 'expected an http(s) address with %s for the query')
    .default('https://www.google.com/search?q=%s'),
  approvals: z.enum(APPROVAL_MODES).default('risky'),
  /** The kinds of request that the user has allowed for good. */
  allowedRequests: z.array(requestKindSchema).default([]),
  blockedSites: z.array(z.string()).default([]),
  allowedSites: z.array(z.string()).default([]),
  secrets: z.array(secretSchema).default([]),
  instructions: z.string().default(''),
  siteInstructions: z.array(z.object({ site: z.string(), text: z.string() })).default([]),
  mcp: mcpSettingsSchema.prefault({}),
  keepBodiesDays: z.number().min(0).default(7),
  keepBodiesMegabytes: z.number().min(0).default(200),
  /** 0 keeps runs until the user deletes them. */
  keepRunsDays: z.number().min(0).default(0),
});
export type Settings = z.infer<typeof settingsSchema>;
