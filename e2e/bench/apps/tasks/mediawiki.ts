import type { Task } from '../task';

export const mediawikiTasks: Task[] = [];
