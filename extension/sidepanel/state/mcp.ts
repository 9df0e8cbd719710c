import { effect, signal } from '@preact/signals';
import { type McpState, onMcp } from '../../messaging/mcp-feed';
import { sendControl } from '../../messaging/send-control';
import { settings } from './settings';

const OFF: McpState = { status: 'off' };

export const mcp = signal<McpState>(OFF);

export function followMcp(): void {
  onMcp((state) => {
    mcp.value = state;
  });
  effect(() => void (settings.value.mcp.enabled && catchUp()));
}

async function catchUp(): Promise<void> {
  const before = mcp.peek();
  const reply = await sendControl('mcp.get', {});
  if (reply.ok && mcp.peek() === before) mcp.value = reply.value;
}
