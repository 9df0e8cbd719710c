import type { Task } from '../task';

export const roundcubeTasks: Task[] = [];
