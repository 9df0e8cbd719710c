import type { Solvers } from '../solver';
import { adminerSolvers } from './solvers/adminer';
import { giteaSolvers } from './solvers/gitea';
import { jupyterlabSolvers } from './solvers/jupyterlab';
import { mediawikiSolvers } from './solvers/mediawiki';
import { roundcubeSolvers } from './solvers/roundcube';
import { wordpressSolvers } from './solvers/wordpress';
import type { Task } from './task';
import { adminerTasks } from './tasks/adminer';
import { giteaTasks } from './tasks/gitea';
import { jupyterlabTasks } from './tasks/jupyterlab';
import { mediawikiTasks } from './tasks/mediawiki';
import { practiceTasks } from './tasks/practice';
import { practiceTuningTasks } from './tasks/practice-tuning';
import { roundcubeTasks } from './tasks/roundcube';
import { wordpressTasks } from './tasks/wordpress';

export const APP_TASKS: Task[] = [
  ...giteaTasks,
  ...wordpressTasks,
  ...roundcubeTasks,
  ...jupyterlabTasks,
  ...adminerTasks,
  ...mediawikiTasks,
];

/** The practice shop's tasks are for small models, and are played only when named. */
export const ALL_TASKS: Task[] = [...APP_TASKS, ...practiceTuningTasks, ...practiceTasks];

export const SOLVERS: Solvers = {
  ...giteaSolvers,
  ...wordpressSolvers,
  ...roundcubeSolvers,
  ...jupyterlabSolvers,
  ...adminerSolvers,
  ...mediawikiSolvers,
};

/** The solvers that a fault of Tabhand defeats, each with that fault. */
export const KNOWN_FAULTS: Record<string, string> = {};

export function firstAppOf(task: Task): string {
  return Object.keys(task.apps)[0];
}

const partOf = ({ heldOut }: Task): string => (heldOut ? 'held-out' : 'tuning');

/** The tasks of these names, apps or kinds, or else all on the real apps. `held-out` or `tuning` keeps only those. */
export function selectTasks(words: string[]): Task[] {
  const parts = words.filter((word) => ALL_TASKS.some((task) => partOf(task) === word));
  const names = words.filter((word) => !parts.includes(word));
  const named = names.flatMap((name) => {
    const tasks = [
      ...ALL_TASKS.filter((task) => task.name === name || firstAppOf(task) === name),
      ...APP_TASKS.filter(({ kind }) => kind === name),
    ];
    if (tasks.length === 0) throw new Error(`There is no task, app or kind "${name}". --list names them.`);
    return tasks;
  });
  const tasks = names.length > 0 ? [...new Set(named)] : APP_TASKS;
  return parts.length > 0 ? tasks.filter((task) => parts.includes(partOf(task))) : tasks;
}
