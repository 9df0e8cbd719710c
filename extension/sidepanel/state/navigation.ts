import { signal } from '@preact/signals';

export type ViewName = 'chat' | 'routines' | 'history' | 'settings';

export const currentView = signal<ViewName>('chat');
