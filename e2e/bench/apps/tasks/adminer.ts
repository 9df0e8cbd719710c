import type { Task } from '../task';

export const adminerTasks: Task[] = [];
