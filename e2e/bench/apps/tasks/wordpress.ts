import type { Task } from '../task';

export const wordpressTasks: Task[] = [];
