import { signal } from '@preact/signals';

export type ViewName = 'chat' | 'history' | 'settings';

export const currentView = signal<ViewName>('chat');
