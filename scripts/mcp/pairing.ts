import { DEFAULT_MCP_PORT, mcpPortSchema } from '../../src/agent/settings/mcp';
import type { Pairing } from '../../src/mcp/join';
import { fail, ok, type Result } from '../../src/result';
import { quote } from '../../src/text';

export const SETTINGS = 'Settings → MCP in the Tabhand side panel';
export const PASTE_AGAIN = `copy the configuration from ${SETTINGS} into this client, and restart the client`;

export function pairingFrom(env: NodeJS.ProcessEnv): Result<Pairing, string> {
  const token = env.TABHAND_MCP_TOKEN?.trim();
  if (!token) return fail(`TABHAND_MCP_TOKEN is not set. Ask the user to ${PASTE_AGAIN}.`);
  const given = env.TABHAND_MCP_PORT?.trim();
  const port = mcpPortSchema.safeParse(given ? Number(given) : DEFAULT_MCP_PORT).data;
  return port
    ? ok({ port, token })
    : fail(
        `TABHAND_MCP_PORT is ${quote(given ?? '', 40)}, and not a port from 1024 to 65535. Ask the user to ${PASTE_AGAIN}.`,
      );
}
