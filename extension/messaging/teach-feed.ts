import type { TeachingState } from './teach-control';

const channel = new BroadcastChannel('teaching');

export function publishTeaching(state: TeachingState): void {
  channel.postMessage(state);
}
