import type { Task } from '../task';

export const jupyterlabTasks: Task[] = [];
