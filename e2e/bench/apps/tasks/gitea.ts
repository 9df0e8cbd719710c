import type { Task } from '../task';

export const giteaTasks: Task[] = [];
