import { z } from '../zod';

/** The ways to ask for `AgentOutput`, strictest first. */
export const callModeSchema = z.enum(['named', 'required', 'auto', 'json_schema', 'prompt']);
export type CallMode = z.infer<typeof callModeSchema>;

/** `compact` is for small models: a short prompt, and a choice among only what the page allows. */
export const promptProfileSchema = z.enum(['full', 'compact']);
export type PromptProfile = z.infer<typeof promptProfileSchema>;

const pricePerMillion = z.number().min(0);

export const endpointSchema = z.object({
  baseUrl: z.string().default(''),
  apiKey: z.string().default(''),
  model: z.string().default(''),
  extraHeaders: z.record(z.string(), z.string()).default({}),
  extraBody: z.record(z.string(), z.json()).default({}),
  /** The most tokens that one request may hold. */
  contextTokens: z.number().int().min(2000).default(32_000),
  /** Overrides what was learned from the endpoint's answers. */
  callMode: callModeSchema.nullable().default(null),
  promptProfile: promptProfileSchema.default('full'),
  prices: z
    .object({
      input: pricePerMillion,
      cachedInput: pricePerMillion.optional(),
      cacheWrite: pricePerMillion.optional(),
      output: pricePerMillion,
    })
    .nullable()
    .default(null),
});
export type Endpoint = z.infer<typeof endpointSchema>;

/** What an endpoint accepts, learned from its responses and stored per base URL and model. */
export const dialectSchema = z.object({
  callMode: callModeSchema.default('named'),
  acceptsImages: z.boolean().default(true),
  /** The context size that the endpoint reported, or that a refused request implied. */
  contextTokens: z.number().optional(),
  /** The path that answered, when it was not the first one tried. */
  path: z.string().optional(),
  /** Body fields that the endpoint refused. */
  omittedFields: z.array(z.string()).optional(),
  /** Body fields that the endpoint asked for. */
  addedFields: z.record(z.string(), z.json()).optional(),
  /** Anthropic wants a header that says a browser is calling on purpose. */
  declaresBrowser: z.boolean().optional(),
  /** The model has put several actions in one item, so its tool gets the longer schema that rules this out. */
  strictTool: z.boolean().optional(),
  /** The server's chat template hides the actions in the tool's schema, so the system message lists them too. */
  listsActions: z.boolean().optional(),
  /** The field that marks the end of a prefix to cache. Until one is learned, the address and the model suggest it. */
  cacheMarker: z.enum(['prompt_cache_breakpoint', 'cache_control', 'none']).optional(),
  /** The last call in `callMode` was answered with prose. If the next one is too, the mode is given up. */
  slipped: z.boolean().optional(),
});
export type Dialect = z.infer<typeof dialectSchema>;

export interface DialectStore {
  load(endpoint: Endpoint): Promise<Dialect>;
  save(endpoint: Endpoint, dialect: Dialect): Promise<void>;
}
