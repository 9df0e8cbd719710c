import type { TeachingState } from './teach-control';

const channel = new BroadcastChannel('teaching');

export function publishTeaching(state: TeachingState): void {
  channel.postMessage(state);
}

export function onTeaching(listener: (state: TeachingState) => void): void {
  channel.addEventListener('message', ({ data }: MessageEvent<TeachingState>) => listener(data));
}
