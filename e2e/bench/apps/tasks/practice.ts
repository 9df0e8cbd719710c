import type { Task } from '../task';

export const practiceTasks: Task[] = [];
