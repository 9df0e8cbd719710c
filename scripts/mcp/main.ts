#!/usr/bin/env node
// Serves MCP on standard input and output, and passes each call on to the extension.
import {
  CLIENT_INFO_META_KEY,
  type Implementation,
  McpServer,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import packageJson from '../../package.json' with { type: 'json' };
import { toolDefinitions } from '../../src/mcp/tools';
import { Bridge } from './bridge';
import { pairingFrom } from './pairing';

const bridge = new Bridge(pairingFrom(process.env));

function createServer(): McpServer {
  const mcp = new McpServer({ name: 'tabhand', version: packageJson.version });
  const { server } = mcp;
  // A client names itself once as it starts or, since the protocol of July 2026, in every request.
  const introduce = (context?: ServerContext): void => {
    const envelope: Record<string, unknown> = context?.mcpReq.envelope ?? {};
    const client = (envelope[CLIENT_INFO_META_KEY] as Implementation | undefined) ?? server.getClientVersion();
    bridge.introduce(client?.title || client?.name || '');
  };
  server.oninitialized = introduce;
  // Not `registerTool`, which would check the arguments here: the extension does, and repairs what it can.
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler('tools/list', (_request, context) => {
    introduce(context);
    return { tools: toolDefinitions() as Tool[] };
  });
  server.setRequestHandler('tools/call', ({ params }, context) => {
    introduce(context);
    return bridge.call(params.name, params.arguments ?? {}, context.mcpReq.signal, progressSender(context));
  });
  return mcp;
}

function progressSender({ mcpReq }: ServerContext): ((message: string) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (message) =>
    void mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } })
      .catch(() => {});
}

serveStdio(createServer);
// The open port would keep the process alive after its client has gone.
process.stdin.once('close', () => process.exit());
await bridge.start();
