import { z } from '../../zod';

export const DEFAULT_MCP_PORT = 47821;

export const mcpPortSchema = z.number().int().min(1024).max(65_535);

export const mcpSettingsSchema = z
  .strictObject({
    enabled: z.boolean().default(false),
    port: mcpPortSchema.default(DEFAULT_MCP_PORT),
    token: z.string().trim().default(''),
  })
  .refine(({ enabled, token }) => !enabled || token, { path: ['token'], error: 'expected a token, to turn MCP on' });
export type McpSettings = z.infer<typeof mcpSettingsSchema>;
