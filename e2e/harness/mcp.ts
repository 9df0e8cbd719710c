import { resolve } from 'node:path';
import { type CallToolResult, Client, type ClientOptions, type RequestOptions } from '@modelcontextprotocol/client';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/client/stdio';
import { ModelRequest } from './request';

export type McpClient = Awaited<ReturnType<typeof connectClient>>;

/** The built server, as a client's configuration would start it. */
export function tabhandServer({ port, token }: { port: number | string; token: string }): StdioServerParameters {
  const env = { TABHAND_MCP_TOKEN: token, TABHAND_MCP_PORT: String(port) };
  return { command: process.execPath, args: [resolve('bin/tabhand-mcp.js')], env };
}

/** A tool's result, which can be read as a model's request is. */
function replyOf({ content, isError = false }: CallToolResult) {
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const request = new ModelRequest(JSON.stringify({ messages: [{ role: 'user', content: text }] }));
  return Object.assign(request, { isError, content });
}

/** The SDK's client, on a server that it starts. */
export async function connectClient(server: StdioServerParameters, name = 'Test Client', options?: ClientOptions) {
  const client = new Client({ name, version: '1.0.0' }, options);
  await client.connect(new StdioClientTransport({ stderr: 'ignore', ...server }));
  const call = async (name: string, args: Record<string, unknown> = {}, options?: RequestOptions) =>
    replyOf(await client.callTool({ name, arguments: args }, options));
  return {
    client,
    call,
    act: (...action: object[]) => call('act', { action }),
    open: (url: string, task?: string) => call('act', { action: [{ open_tab: { url } }], task }),
    look: () => call('look'),
    close: () => client.close(),
  };
}
